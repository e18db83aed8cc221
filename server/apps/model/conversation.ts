import type { CaseVariables } from "../../../shared/datasets/case.ts";
import { contentText, type Message } from "../../../shared/messages.ts";
import { isBlank } from "../../../shared/values.ts";
import { type Passage, sourceList, wordPassages } from "../../knowledge/passages.ts";
import type { Chat } from "../../models/client.ts";
import type { Answer, AppCall } from "../types.ts";
import type { Knowledge } from "./knowledge.ts";

/** What a model app's prompts have made of a case. */
export interface Words {
  /** The system prompt, if there is one. */
  opening: Message[];
  examples: Message[];
  /** The conversation, up to and with the question. */
  turns: Message[];
}

/** One question to a model app, which may take several calls to answer. */
export interface Conversation {
  /** What to search for. */
  question: string;
  /** The app's settings, as the answer is asked for. */
  settings: Record<string, unknown>;
  /** `write` is called for the words that are sent, and again for those that are stored. */
  chatOf(write: (words: Words) => Message[], fields: Record<string, unknown>): Chat;
}

/** A prompt's own words would be searched for with every case, so the input is preferred. */
export function questionIn(input: unknown, turns: Message[]): string {
  if (typeof input === "string" && !isBlank(input)) return input;
  return contentText(turns.findLast(({ role }) => role === "user")?.content);
}

/** Puts text around the last question. It joins that message, as many chat templates need roles to alternate. */
export function around(turns: Message[], before: string, after = ""): Message[] {
  if (!before && !after) return turns;
  const last = turns.at(-1);
  const joined = (...texts: string[]): string => texts.filter(Boolean).join("\n\n");
  if (last?.role !== "user") return [...turns, { role: "user", content: joined(before, after) }];
  const partOf = (text: string): object[] => (text ? [{ type: "text", text }] : []);
  const content = Array.isArray(last.content)
    ? [...partOf(before), ...last.content, ...partOf(after)]
    : joined(before, contentText(last.content), after);
  return [...turns.slice(0, -1), { ...last, content }];
}

/** An answer and the sources that it cites, which also go to whoever is watching. JSON stays JSON. */
export function withSources(
  text: string,
  passages: Passage[],
  { settings }: Conversation,
  call: AppCall,
): string {
  const sources = settings.response_format ? "" : sourceList(text, passages);
  if (sources) call.onText?.(sources);
  return text + sources;
}

/** One model call, after a search of the app's knowledge if it has any. */
export async function answerDirectly(
  conversation: Conversation,
  knowledge: Knowledge | undefined,
  variables: CaseVariables,
  call: AppCall,
): Promise<Answer> {
  const passages = await knowledge?.search(conversation.question, variables, call);
  const context = passages ? wordPassages(passages) : "";
  const chat = conversation.chatOf(
    ({ opening, examples, turns }) => [...opening, ...examples, ...around(turns, context)],
    conversation.settings,
  );
  const { text, toolCalls, reply } = await call.models.chat({ ...chat, onText: call.onText }, call);
  for (const { name, arguments: input } of toolCalls) call.step({ kind: "tool", name, input });
  return {
    output: passages ? withSources(text, passages, conversation, call) : text,
    latencyMs: reply.latencyMs,
  };
}
