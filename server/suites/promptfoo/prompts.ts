import { extname } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { UserError } from "../../../shared/errors.ts";
import { isMessages, type Message } from "../../../shared/messages.ts";
import { isRecord, textOf } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";
import { type Entry, flatMapInOrder } from "../conversion/entry.ts";
import { type ConfigFiles, holdsCode, holdsData, isFileUrl } from "./files.ts";

export interface Prompt {
  entry: Entry;
  label?: string;
  /** Chat messages, or a template that gives text or messages. */
  source: string | Message[];
  /** Settings that come before the provider's. */
  config?: Entry;
}

const TEXT_FILES = [".txt", ".md", ".j2", ".jsonl"];
const CHAT_START = /^\s*(?:\{%.*?%\}\s*)*(?:\[\s*\{|- role:)/;

export function spellsChat(text: string): boolean {
  return CHAT_START.test(text);
}

function yamlMessages(text: string): unknown {
  try {
    // A bare {{ name }} would be read as a map, and a loop is no YAML at all until it is filled.
    return /:\s+\{\{|^\s*\{%/m.test(text) ? undefined : parse(text, { logLevel: "error" });
  } catch {
    return undefined;
  }
}

/** Messages that can be read before they are filled are, so that a quote in a variable breaks nothing. */
function sourceOf(text: string, isYaml = false): Prompt["source"] {
  const value = tryParseJson(text) ?? (isYaml || spellsChat(text) ? yamlMessages(text) : undefined);
  return isMessages(value) ? value : text;
}

async function sourcesIn(path: string, files: ConfigFiles): Promise<Prompt["source"][]> {
  const extension = extname(path).toLowerCase();
  if (!TEXT_FILES.includes(extension) && !holdsData(path)) {
    throw new UserError(`a prompt's file must end in ${TEXT_FILES.join(", ")}, .json or .yaml`);
  }
  const text = await files.text(path);
  if (extension === ".txt" || extension === ".jsonl") {
    const parts = text.split(extension === ".txt" ? /^[ \t]*---[ \t]*$/m : "\n");
    return parts.flatMap((part) => (part.trim() ? [sourceOf(part.trim())] : []));
  }
  const source = sourceOf(text, holdsData(path));
  return [typeof source === "string" ? source : ((await files.inlined(source)) as Message[])];
}

async function sourcesOf(raw: string, files: ConfigFiles): Promise<Prompt["source"][]> {
  const isPath =
    isFileUrl(raw) || /^[^\s{]+\.(txt|md|j2|jsonl?|ya?ml|csv|[cm]?[jt]s|py)(:[\w.]+)?$/.test(raw);
  if (raw.startsWith("exec:") || (isPath && holdsCode(raw)))
    throw new UserError(
      "a prompt that code gives is not supported. Write it as a template, or use a module app",
    );
  if (/^(langfuse|portkey|helicone):\/\//.test(raw))
    throw new UserError("a prompt that another service holds is not supported. Copy it into a file");
  if (!isPath) return [sourceOf(raw)];
  const sources = await flatMapInOrder(await files.matching(raw), (path) => sourcesIn(path, files));
  if (sources.length === 0) throw new UserError(`${raw} holds no prompt`);
  return sources;
}

async function promptsOf(entry: Entry, files: ConfigFiles): Promise<Prompt[] | undefined> {
  if (isMessages(entry.value)) return [{ entry, source: entry.value }];
  const isDetailed = isRecord(entry.value);
  if (isDetailed) entry.allow(["id", "raw", "label", "display", "config"]);
  const raw = isDetailed ? (entry.at("raw").value ?? entry.at("id").value) : entry.value;
  if (typeof raw !== "string") return entry.refuse("expected text, a file:// path, or {raw: …, label: …}");
  const id = entry.at("raw").isSet ? entry.at("id").value : undefined;
  const label = textOf(entry.at("label").value ?? entry.at("display").value ?? id) || undefined;
  const sources = await entry.attempt(() => sourcesOf(raw, files));
  return sources?.map((source) => ({ entry, label, source, config: entry.at("config") }));
}

export function readPrompts(prompts: Entry, files: ConfigFiles): Promise<Prompt[]> {
  const labelled = z.record(z.string(), z.string()).safeParse(prompts.value).data;
  const entries = labelled
    ? Object.entries(labelled).map(([raw, label]) => prompts.at(raw).with({ raw, label }))
    : prompts.items();
  return flatMapInOrder(entries.length > 0 ? entries : [prompts.with("{{prompt}}")], (entry) =>
    promptsOf(entry, files),
  );
}
