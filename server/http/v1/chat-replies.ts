import { UserError } from "../../../shared/errors.ts";
import { isRecord, textOf, valueAt } from "../../../shared/values.ts";
import { FatalCallError } from "../../base/calls.ts";
import type { Exchange } from "../../serving/answer.ts";
import { openAiError } from "./errors.ts";

/** What each reply and each of its chunks begins with. */
export interface Heading {
  id: string;
  created: number;
  model: string;
}

/** The app's own `tools` are for the caller to run. Any others have been run by the time it answers. */
function endingOf({ steps }: Exchange, tools: string[]) {
  const reply = steps.findLast(({ kind }) => kind === "model")?.output;
  const all = valueAt(reply, "message.tool_calls");
  const calls = (Array.isArray(all) ? all : [])
    .filter(isRecord)
    .filter((call) => tools.includes(textOf(valueAt(call, "function.name"))));
  const said = textOf(valueAt(reply, "finishReason"));
  const stopped = ["length", "content_filter"].includes(said) ? said : "stop";
  return { calls, finishReason: calls.length > 0 ? "tool_calls" : stopped };
}

/** Of every model call that the answer took. Absent where the server did not count. */
function usageOf({ usage: { inputTokens, outputTokens } }: Exchange) {
  if (inputTokens === null || outputTokens === null) return undefined;
  return {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
  };
}

export function completionOf(heading: Heading, log: Exchange, tools: string[]): object {
  const { calls, finishReason } = endingOf(log, tools);
  const content = textOf(log.output);
  const message = {
    role: "assistant",
    content,
    refusal: null,
    ...(calls.length > 0 && { content: content || null, tool_calls: calls }),
  };
  const choice = { index: 0, message, logprobs: null, finish_reason: finishReason };
  return { ...heading, object: "chat.completion", choices: [choice], usage: usageOf(log) };
}

export function chunkOf(heading: Heading, delta: object, finishReason: string | null = null): object {
  const choice = { index: 0, delta, logprobs: null, finish_reason: finishReason };
  return { ...heading, object: "chat.completion.chunk", choices: [choice] };
}

export function lastChunksOf(heading: Heading, log: Exchange, tools: string[], withUsage: boolean): object[] {
  const { calls, finishReason } = endingOf(log, tools);
  const usage = withUsage && usageOf(log);
  return [
    ...calls.map((call, index) => chunkOf(heading, { tool_calls: [{ ...call, index }] })),
    chunkOf(heading, {}, finishReason),
    ...(usage ? [{ ...chunkOf(heading, {}), choices: [], usage }] : []),
  ];
}

/** A variable that is missing is the caller's fault. A model or an API that fails is not. */
export function failureOf(message: string, fault: unknown) {
  const isCallers =
    fault instanceof UserError && !(fault instanceof FatalCallError) && fault.code === "invalid";
  const status = isCallers ? 400 : 502;
  const code = isCallers ? "invalid" : "unavailable";
  const said = message.replace(
    /^This case has no ("[^"]*")\. Add it,/,
    'The request has no $1. Add it to "variables",',
  );
  return { status, body: openAiError(status, code, said) } as const;
}
