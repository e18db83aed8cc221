import type { AppDetail } from "../../../../shared/apps/app-editor.ts";
import type { CheckDefinition } from "../../../../shared/checks/check.ts";
import type { CaseContent, Turn } from "../../../../shared/datasets/case.ts";
import { checksOf, readChecks } from "../../../../shared/datasets/dataset-story.ts";
import { isBlank, textOf } from "../../../../shared/values.ts";
import { turnsIn } from "../../datasets/editor/draft.ts";

export interface TurnDraft {
  question: string;
  /** What a good answer should do. */
  should: string;
  /** All that the turn had, of which the form shows only those two. */
  base: Turn;
}

/**
 * Whether a check of the app's judges each case by its `expected`, as in a new app or an AI Spec.
 * In any other suite that is an exact answer, so what an answer should do becomes a judge of the case's own.
 */
export function judgesExpected({ suite }: AppDetail): boolean {
  const checks = (suite.checks ?? []) as CheckDefinition[];
  return checks.some(({ judge }) => /^\{\{\s*expected\s*\}\}$/.test(judge ?? ""));
}

/** Undefined where the case holds more than words, such as JSON, and so needs the dataset's editor. */
export function draftsOf(item: CaseContent, byExpected: boolean): TurnDraft[] | undefined {
  const turns = turnsIn(item);
  const isPlain = ({ input, expected }: Turn): boolean =>
    typeof input === "string" && (!byExpected || isBlank(expected) || typeof expected === "string");
  if (!turns.every(isPlain)) return undefined;
  return turns.map((base) => ({ question: textOf(base.input), should: shouldOf(base, byExpected), base }));
}

function shouldOf({ expected, checks = [] }: Turn, byExpected: boolean): string {
  return byExpected ? textOf(expected) : readChecks(checks).behaviour;
}

function turnOf({ question, should, base }: TurnDraft, byExpected: boolean): Turn {
  let { expected, checks = [] } = base;
  if (byExpected) expected = should.trim();
  else if (should !== shouldOf(base, false)) {
    const { others, ...expectations } = readChecks(checks);
    checks = [...checksOf({ ...expectations, behaviour: should }), ...others];
  }
  return { input: question, ...(!isBlank(expected) && { expected }), ...(checks.length > 0 && { checks }) };
}

export function caseOf(drafts: TurnDraft[], base: CaseContent, byExpected: boolean): CaseContent {
  const turns = drafts.map((draft) => turnOf(draft, byExpected));
  const only = turns.length === 1 ? turns[0] : undefined;
  const { columns, tags, attachments } = base;
  return {
    ...{ columns, tags, attachments },
    input: only?.input ?? null,
    expected: only?.expected ?? null,
    checks: only?.checks ?? [],
    turns: only ? [] : turns,
  };
}
