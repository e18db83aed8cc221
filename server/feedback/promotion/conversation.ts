import type { Step } from "../../../shared/logs/step.ts";
import { isMessages, type Message } from "../../../shared/messages.ts";
import { isBlank, isRecord, textOf } from "../../../shared/values.ts";
import { documentsIn } from "../../checks/documents.ts";

export interface Exchange {
  input: unknown;
  output: unknown;
  steps: Step[];
}

const isPrompt = ({ role }: Message): boolean => role === "system" || role === "developer";
const isAnswer = ({ role }: Message): boolean => role === "assistant";

/** A log may hold a whole chat request where its messages are meant. */
function messagesIn(input: unknown): Message[] | undefined {
  const value = isRecord(input) ? input.messages : input;
  return isMessages(value) ? value.filter((message) => !isPrompt(message)) : undefined;
}

function asMessages(input: unknown): Message[] {
  return messagesIn(input) ?? [{ role: "user", content: textOf(input) }];
}

/** The words of an answer, which an app may have logged as a whole message. */
function wordsOf(output: unknown): unknown {
  return isRecord(output) && output.role === "assistant" && !isBlank(output.content)
    ? output.content
    : output;
}

/** What was answered. A chat that was logged whole ends with it. */
export function answerOf({ input, output }: Exchange): unknown {
  const last = messagesIn(input)?.at(-1);
  return (isBlank(output) && last && isAnswer(last) ? last.content : wordsOf(output)) ?? null;
}

/** Whether the log's input brings the earlier turns itself. */
export function holdsHistory(input: unknown): boolean {
  return messagesIn(input)?.slice(0, -1).some(isAnswer) ?? false;
}

function toolResults(steps: Step[]): Step[] {
  return steps.filter(({ kind, output }) => kind === "tool" && !isBlank(output));
}

function toolMessages(steps: Step[]): Message[] {
  return toolResults(steps).flatMap(({ name, input, output }, index) => {
    const id = `call_${index + 1}`;
    const call = { id, type: "function", function: { name, arguments: textOf(input ?? {}) } };
    return [
      { role: "assistant", content: "", tool_calls: [call] },
      { role: "tool", tool_call_id: id, content: textOf(output) },
    ];
  });
}

/**
 * All that was said before the answer, without the system prompt. `earlier` are the conversation's other logs,
 * oldest first. A lone question stays as it was logged, so that an app's `prompt` applies to it.
 */
export function inputBefore(log: Exchange, earlier: Exchange[]): unknown {
  if (!messagesIn(log.input) && earlier.length === 0) return log.input ?? null;
  const own = asMessages(log.input);
  const asked = own.slice(0, own.findLastIndex((message) => !isAnswer(message)) + 1);
  if (asked.length === 0) return null;
  const history = earlier.flatMap((turn) => [
    ...asMessages(turn.input).filter((message) => !isAnswer(message)),
    { role: "assistant", content: textOf(answerOf(turn)) },
  ]);
  // Where the answer has no words, the calls are themselves what was wrong.
  const lacksResults = asked.at(-1)?.role !== "tool" && !isBlank(answerOf(log));
  return [...history, ...asked, ...(lacksResults ? toolMessages(log.steps) : [])];
}

/** What the app looked up, as text for `{{ context }}` and for judges. */
export function contextIn(steps: Step[]): string {
  const documents = steps.flatMap(({ kind, output }) => (kind === "retrieval" ? documentsIn(output) : []));
  return [
    ...documents.map(({ names: [name], text }) => (name ? `[${name}] ${text}` : text)),
    ...toolResults(steps).map(({ name, output }) => `[${name}] ${textOf(output)}`),
  ].join("\n\n");
}
