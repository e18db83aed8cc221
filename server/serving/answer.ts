import type { CaseVariables } from "../../shared/datasets/case.ts";
import { messageOf, UserError } from "../../shared/errors.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import type { Step, Usage } from "../../shared/logs/step.ts";
import { contentText, type Message } from "../../shared/messages.ts";
import { isRecord, textOf } from "../../shared/values.ts";
import type { CompiledApp } from "../apps/stored/compile.ts";
import type { AppCall } from "../apps/types.ts";
import { CallError } from "../base/calls.ts";
import { attachmentContents } from "../datasets/attachments/for-runs.ts";
import type { Db } from "../db/types.ts";
import { usageOfSteps } from "../logs/usage.ts";
import { ModelClient } from "../models/client.ts";

export interface Question {
  messages: Message[];
  /** What a case would have as its other columns. */
  variables?: Record<string, unknown>;
  signal: AbortSignal;
  /** Takes the answer as it arrives. An app that does not stream gives it in one piece. */
  onText?: (text: string) => void;
  onStep?: (step: Step) => void;
}

/** One exchange, in the fields of a log. It holds no secret. */
export interface Exchange {
  /** The text of a lone question, or else the messages. */
  input: unknown;
  variables: Record<string, unknown>;
  /** After an error, what had been sent by then, or null. */
  output: unknown;
  error?: string;
  steps: Step[];
  usage: Usage;
  cost: number | null;
  latencyMs: number;
}

const CANCELLED = "The connection closed before the answer was complete.";

/** A client remembers which fields a server refuses, and keeps the libraries that it has loaded. */
const clients = new WeakMap<CompiledApp, ModelClient>();

/** The words of a user's message, unless it holds more than words, such as an image. */
function wordsOf({ role, content }: Message): string | undefined {
  const isText = !Array.isArray(content) || content.every((part) => isRecord(part) && part.type === "text");
  return role === "user" && isText ? contentText(content) : undefined;
}

/** The names beside `input` under which a template may read it. */
export function inputNamesOf({ inputName }: { inputName?: string }): string[] {
  return inputName ? [inputName] : ["question", "prompt", "query"];
}

function variablesFor(input: unknown, given: Record<string, unknown>, compiled: CompiledApp): CaseVariables {
  const aliases = inputNamesOf(compiled);
  return {
    ...Object.fromEntries(aliases.map((name) => [name, input])),
    ...given,
    id: "",
    input,
    expected: null,
  };
}

/**
 * Has an app answer a chat as it would a case with turns: the last question is the input, and those before it
 * go through the app's prompt as they did when they were asked. Nothing is cached or stored, and nothing is
 * thrown: `fault` is what the log's `error` describes.
 */
export async function answerChat(
  db: Db,
  projectId: number,
  compiled: CompiledApp,
  { messages, variables = {}, signal, onText, onStep }: Question,
): Promise<{ log: Exchange; fault?: unknown }> {
  const { app, environment, prices, timeout, retries } = compiled;
  const models = clients.get(compiled) ?? new ModelClient({ environment, prices });
  clients.set(compiled, models);
  const start = performance.now();
  const steps: Step[] = [];
  let sent = "";
  const send = (text: string): void => {
    sent += text;
    if (text) onText?.(text);
  };
  const call: AppCall = {
    ...{ repeat: 0, history: [], signal, timeoutMs: timeout * 1000, retries, models },
    attachments: attachmentContents(db, projectId),
    step(step) {
      steps.push(step);
      onStep?.(environment.mask(step));
    },
    // What a transform is given is not yet the answer.
    onText: onText && app.definition.transform === undefined ? send : undefined,
  };

  async function answer(): Promise<unknown> {
    const last = messages.at(-1);
    if (!last) throw new UserError("There is no message to answer.");
    const history = messages.slice(0, -1).flatMap((message) => {
      const words = wordsOf(message);
      return (words !== undefined && app.ask?.(variablesFor(words, variables, compiled))) || [message];
    });
    const given = variablesFor(wordsOf(last) ?? [last], variables, compiled);
    if (app.setUp) call.fixture = await app.setUp(given, call);
    try {
      const { output } = await app.answer(given, { ...call, history });
      if (textOf(output).length <= LIMITS.logBytes) return environment.mask(output);
      throw new CallError(`The answer is larger than the limit of ${LIMITS.logBytes / MB} MB a log.`);
    } finally {
      await app.tearDown?.(given, { ...call, signal: new AbortController().signal });
    }
  }

  const outcome: { output: unknown; error?: string; fault?: unknown } = await answer().then(
    (output) => ({ output }),
    (fault: unknown) => ({
      output: sent || null,
      error: signal.aborted ? CANCELLED : messageOf(fault),
      fault,
    }),
  );
  const { fault, ...answered } = outcome;
  const whole = textOf(answered.output);
  if (whole.startsWith(sent)) send(whole.slice(sent.length));

  const { inputTokens, outputTokens, cost } = usageOfSteps(steps);
  const [first, second] = messages;
  const input = (first && !second ? wordsOf(first) : undefined) ?? messages;
  const latencyMs = Math.round(performance.now() - start);
  const log = { input, variables, ...answered, steps, usage: { inputTokens, outputTokens }, cost, latencyMs };
  return { log: environment.mask(log), fault };
}
