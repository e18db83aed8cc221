import type { CheckDefinition } from "../../../../shared/checks/check.ts";
import type { Attachment } from "../../../../shared/datasets/attachment.ts";
import type { CaseContent, Turn } from "../../../../shared/datasets/case.ts";
import {
  checksOf,
  type Expectations,
  readChecks,
  readStoryInput,
  storyInput,
  turnsOf,
} from "../../../../shared/datasets/dataset-story.ts";
import { messageOf } from "../../../../shared/errors.ts";
import { isBlank, isSame } from "../../../../shared/values.ts";
import { isTextList, readJson } from "../json.ts";
import { tagsIn } from "../tags-field.tsx";

/** A value as it is typed: plain text, or the JSON of anything else. */
export interface Typed {
  text: string;
  isJson: boolean;
}

export interface TurnDraft extends Expectations {
  input: Typed;
  expected: Typed;
  /** The JSON of the checks that plain words cannot stand for. */
  otherChecks: string;
}

/** A case as the editor holds it. A plain case is a conversation of one turn. */
export interface Draft {
  setup: string;
  turns: TurnDraft[];
  columns: Record<string, Typed>;
  tags: string;
  attachments: Attachment[];
}

export const BLANK_CASE: CaseContent = {
  input: null,
  expected: null,
  columns: {},
  tags: [],
  checks: [],
  turns: [],
};

export function typed(value: unknown): Typed {
  if (typeof value === "string" || value == null) return { text: value ?? "", isJson: false };
  return { text: JSON.stringify(value, null, 2), isJson: true };
}

function readTyped({ text, isJson }: Typed, label: string): unknown {
  if (!isJson || isBlank(text)) return text;
  try {
    return readJson(text);
  } catch (error) {
    throw new Error(`${label} is not valid JSON: ${messageOf(error)}.`);
  }
}

export function turnDraftOf({ input, expected, checks = [] }: Turn): TurnDraft {
  const { others, ...expectations } = readChecks(checks);
  const otherChecks = others.length > 0 ? typed(others).text : "";
  return { input: typed(input), expected: typed(expected), ...expectations, otherChecks };
}

/** A case's own expected answer and checks are those of its last turn. */
function turnsIn(item: CaseContent): Turn[] {
  const turns = turnsOf(item);
  const last = turns.at(-1) as Turn;
  const checks = [...(last.checks ?? []), ...item.checks];
  return turns.with(-1, { ...last, expected: last.expected ?? item.expected, checks });
}

export function draftOf(item: CaseContent): Draft {
  const [first, ...later] = turnsIn(item) as [Turn];
  const story = typeof first.input === "string" ? readStoryInput(first.input) : undefined;
  return {
    setup: story?.setup ?? "",
    turns: [{ ...first, input: story?.question ?? first.input }, ...later].map(turnDraftOf),
    columns: Object.fromEntries(Object.entries(item.columns).map(([name, value]) => [name, typed(value)])),
    tags: item.tags.join(", "),
    attachments: item.attachments ?? [],
  };
}

export const LABELS = {
  setup: "Setup",
  input: "Input",
  expected: "Expected answer",
  mentions: "The answer should mention",
  avoids: "The answer must not mention",
  behaviour: "Expected behaviour",
  otherChecks: "Other checks",
  turns: "Conversation",
  tags: "Tags",
  attachments: "Attachments",
};

/** A blank among the accepted answers would accept any answer as containing it. */
function withoutBlanks(expected: unknown): unknown {
  if (!isTextList(expected)) return expected;
  const filled = expected.filter((answer) => !isBlank(answer));
  return filled.length === expected.length || filled.length > 1 ? filled : filled[0];
}

function storyOf({
  setup,
  turns: drafts,
}: Draft): Pick<CaseContent, "input" | "expected" | "checks" | "turns"> {
  const isConversation = drafts.length > 1;
  const turns = drafts.map((turn, index): Turn => {
    const read = (field: keyof typeof LABELS, value: Typed): unknown =>
      readTyped(value, `"${LABELS[field]}"${isConversation ? ` in turn ${index + 1}` : ""}`);
    const input = read("input", turn.input);
    if (isBlank(input) && (isConversation || !isBlank(setup)))
      throw new Error(isConversation ? `Turn ${index + 1} needs an input.` : "The case needs an input.");
    if (index === 0 && !isBlank(setup) && typeof input !== "string")
      throw new Error("A setup needs an input in plain text. Move it into the JSON, or clear it.");
    const expected = withoutBlanks(read("expected", turn.expected));
    const others = read("otherChecks", { text: turn.otherChecks.trim(), isJson: true }) || [];
    // The server says what is wrong with a check.
    const checks = [...checksOf(turn), ...([others].flat() as CheckDefinition[])];
    return {
      input: index === 0 && typeof input === "string" ? storyInput(setup, input) : input,
      ...(!isBlank(expected) && { expected }),
      ...(checks.length > 0 && { checks }),
    };
  });
  if (isConversation) return { input: null, expected: null, checks: [], turns };
  const [{ input, expected = null, checks = [] }] = turns as [Turn];
  return { input, expected, checks, turns: [] };
}

/** The case that a draft describes. What was not touched stays exactly as it is in `base`. Throws what to put right. */
export function caseOf(draft: Draft, base: CaseContent): CaseContent {
  const opened = draftOf(base);
  const isKept = (field: keyof Draft): boolean => isSame(draft[field], opened[field]);
  const { input, expected, checks, turns } = isKept("setup") && isKept("turns") ? base : storyOf(draft);
  const columns = Object.entries(draft.columns).flatMap(([name, value]) => {
    if (isSame(value, opened.columns[name])) return [[name, base.columns[name]]];
    return value.text === "" && !Object.hasOwn(base.columns, name)
      ? []
      : [[name, readTyped(value, `"${name}"`)]];
  });
  if (
    isBlank(input) &&
    turns.length + draft.attachments.length === 0 &&
    columns.every(([, value]) => isBlank(value))
  )
    throw new Error("The case needs an input.");
  return {
    input,
    expected,
    columns: Object.fromEntries(columns),
    tags: isKept("tags") ? base.tags : tagsIn(draft.tags),
    checks: isSame(readChecks(checks), readChecks(base.checks)) ? base.checks : checks,
    turns,
    attachments: draft.attachments,
  };
}
