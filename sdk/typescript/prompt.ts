import type { PromptData, PromptMessage, PromptPart } from "../../shared/apps/prompt.ts";
import { isMessages } from "../../shared/messages.ts";
import { valueAt } from "../../shared/values.ts";
import { type Api, isTransient } from "./api.ts";
import { toJson } from "./json.ts";

const REFRESH_MS = 3000;

/** The body of a chat completion, as OpenAI's client takes it. The app's settings are in it too. */
export interface FilledPrompt {
  model: string;
  messages: { role: "system" | "user" | "assistant"; content: string }[];
}

/** One version of an app's prompt. */
export interface Prompt {
  app: string;
  version: number;
  model: string;
  /** As they are written. */
  systemPrompt: string | null;
  prompt: string | null;
  /** For `log`, `trace` or `wrap`, so that logs name this version. */
  logFields: { app: string; version: number };
  /** The request that a run would send for a case with these columns. `input` may be chat messages. */
  fill(variables?: Record<string, unknown>): FilledPrompt;
}

function isEmpty(value: unknown): boolean {
  return (value ?? false) === false || value === "" || (Array.isArray(value) && value.length === 0);
}

function fill(data: PromptData, given: Record<string, unknown>): FilledPrompt {
  const title = `${data.app} v${data.version}`;
  if (data.unfillable) throw new Error(`${title} cannot be filled here. ${data.unfillable}`);
  const named = (name: string): unknown =>
    given[
      Object.hasOwn(given, name)
        ? name
        : (Object.keys(given).find((key) => key.toLowerCase() === name.toLowerCase()) ?? "")
    ];
  const input = data.inputNames.map(named).find((value) => value !== undefined);

  function textOfPart(part: PromptPart): string {
    if (typeof part === "string") return part;
    const [name = "", ...path] = part.variable.split(".");
    const isInput = data.inputNames.some((one) => one.toLowerCase() === name.toLowerCase());
    const root = named(name) === undefined && isInput ? input : named(name);
    const value = path.length > 0 ? valueAt(root, path.join(".")) : root;
    if (part.default !== undefined && isEmpty(value)) return part.default;
    if (value === undefined) throw new Error(`${title} needs the variable "${part.variable}".`);
    return typeof value === "string" ? value : value === null ? "" : toJson(value);
  }

  const filled = (messages: PromptMessage[]) =>
    messages.map(({ role, parts }) => ({ role, content: parts.map(textOfPart).join("") }));
  const question = data.takesMessages && isMessages(input) ? input : filled(data.question);
  const messages = [...filled(data.opening), ...question] as FilledPrompt["messages"];
  return { model: data.model, messages, ...structuredClone({ ...data.settings, ...data.extraBody }) };
}

function promptOf(data: PromptData): Prompt {
  const { app, version, model, systemPrompt, prompt } = data;
  return {
    app,
    version,
    model,
    systemPrompt,
    prompt,
    logFields: { app, version },
    fill: (variables = {}) => fill(data, variables),
  };
}

/** The prompts that have been fetched. A server that is away costs an app no more than its next release. */
export class Prompts {
  readonly #api: Api;
  readonly #kept = new Map<string, { prompt: Prompt; askedAt: number }>();
  readonly #fetching = new Map<string, Promise<Prompt>>();

  constructor(api: Api) {
    this.#api = api;
  }

  async get(name: string, maxAgeMs: number): Promise<Prompt> {
    const kept = this.#kept.get(name);
    if (kept && performance.now() - kept.askedAt < maxAgeMs) return kept.prompt;
    const fetching =
      this.#fetching.get(name) ?? this.#fetch(name, kept?.prompt).finally(() => this.#fetching.delete(name));
    this.#fetching.set(name, fetching);
    return fetching;
  }

  async #fetch(name: string, stale: Prompt | undefined): Promise<Prompt> {
    const patience = stale && { tries: 1, timeoutMs: REFRESH_MS };
    const prompt = await this.#api
      .request<PromptData>("GET", `/prompts/${encodeURIComponent(name)}`, undefined, patience)
      .then(promptOf, (error: unknown) => {
        if (!(stale && isTransient(error))) throw error;
        console.warn(`Thumbwheel goes on with v${stale.version} of ${name}. ${error.message}`);
        return stale;
      });
    this.#kept.set(name, { prompt, askedAt: performance.now() });
    return prompt;
  }
}
