import type { CheckDefinition } from "../checks/check.ts";
import { isMessages } from "../messages.ts";
import { isBlank, textOf } from "../values.ts";
import type { Case, Turn } from "./case.ts";

/** A plain case is a conversation of one turn. A case with both an input and turns opens with its input. */
export function turnsOf({ input, turns }: Pick<Case, "input" | "turns">): Turn[] {
  const opens = turns.length === 0 || (!isBlank(input) && textOf(input) !== textOf(turns[0]?.input));
  return opens ? [{ input }, ...turns] : turns;
}

/** What an answer must do, in plain words. The two lists have a phrase to a line. */
export interface Expectations {
  mentions: string;
  avoids: string;
  behaviour: string;
}

/** The setup is part of the input, which is the one thing that every kind of app is sure to get. */
export function storyInput(setup: string, question: string): string {
  return setup.trim() ? `Setup: ${setup.trim()}\n\nQuestion: ${question}` : question;
}

export function readStoryInput(input: string): { setup: string; question: string } {
  const [, setup = "", question = input] = /^Setup: (\S.*?(?<=\S))\n\nQuestion: (.*)$/s.exec(input) ?? [];
  return { setup, question };
}

/** A check's text is a template, and a person's words must stay words. */
export function literal(words: string): string {
  return words.replace(/\{[{%]/g, (opening) => `{{ "${opening}" }}`);
}

/** The words that `literal` made this of. Undefined for a real template. */
function wordsOf(value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  const words = value.replace(/\{\{ "(\{[{%])" \}\}/g, "$1");
  return literal(words.trim()) === value && words !== "" ? words : undefined;
}

function linesOf(value: unknown): string | undefined {
  const lines = Array.isArray(value) ? value.map(wordsOf) : [undefined];
  return lines.every((line) => line !== undefined && !line.includes("\n")) ? lines.join("\n") : undefined;
}

export function checksOf({ mentions, avoids, behaviour }: Expectations): CheckDefinition[] {
  const phrases = (text: string): string[] => text.split("\n").flatMap((line) => literal(line.trim()) || []);
  return [
    ...(mentions.trim() ? [{ contains_all: phrases(mentions) }] : []),
    ...(avoids.trim() ? [{ not_contains_any: phrases(avoids) }] : []),
    ...(behaviour.trim() ? [{ judge: literal(behaviour.trim()) }] : []),
  ];
}

/** Takes out the checks that plain words can stand for exactly, and leaves the others. */
export function readChecks(checks: CheckDefinition[]): Expectations & { others: CheckDefinition[] } {
  const others = [...checks];
  function take(key: keyof CheckDefinition, read: (value: unknown) => string | undefined): string {
    const index = others.findIndex(
      (check) => Object.keys(check).length === 1 && read(check[key]) !== undefined,
    );
    return index < 0 ? "" : (read(others.splice(index, 1)[0]?.[key]) ?? "");
  }
  return {
    mentions: take("contains_all", linesOf),
    avoids: take("not_contains_any", linesOf),
    behaviour: take("judge", wordsOf),
    others,
  };
}

/** How many times the user speaks in a case, and at least once. */
export function countTurns(content: Parameters<typeof turnsOf>[0]): number {
  const spoken = turnsOf(content).flatMap(({ input }) =>
    isMessages(input) ? input.filter(({ role }) => role === "user") : [input],
  );
  return spoken.length || 1;
}
