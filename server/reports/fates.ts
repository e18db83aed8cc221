import { eq, min } from "drizzle-orm";
import type { Score } from "../../shared/checks/score.ts";
import { contentText, isMessages } from "../../shared/messages.ts";
import type { ResultStatus } from "../../shared/runs/run.ts";
import { clip, isBlank, textOf } from "../../shared/values.ts";
import type { GatedRun } from "../analysis/gate/gate-runs.ts";
import { type RunResult, resultsOfRun } from "../analysis/runs/results.ts";
import { countWhere } from "../db/queries.ts";
import { operation, type Store } from "../projects/store.ts";
import { verdictOf } from "../review/standing.ts";
import { type OfRun, runAt } from "../runs/operations.ts";
import { runTables } from "../runs/tables.ts";

/** In the order in which a report tells them. */
export const ENDINGS = [
  "regressed",
  "failed",
  "error",
  "rejected",
  "unscored",
  "approved",
  "passed",
] as const;
export type Ending = (typeof ENDINGS)[number];

export const ENDING_WORDS: Record<Ending, string> = {
  regressed: "Regressed",
  failed: "Failed",
  error: "Error",
  rejected: "Rejected",
  unscored: "Not scored",
  approved: "Approved",
  passed: "Passed",
};

export function isTrouble(ending: Ending): boolean {
  return ENDINGS.indexOf(ending) <= ENDINGS.indexOf("rejected");
}

interface Reason {
  name: string;
  /** `scored` is a number that the user's own code gave, with no verdict. */
  status: "passed" | "failed" | "error" | "scored";
  /** It has no effect on how the case fared. */
  isAside?: boolean;
  text: string;
}

/** One answer as plain text, each part cut to a length. None of it is safe to show unescaped. */
export interface Telling {
  setup: [name: string, text: string][];
  question: string;
  expected: string;
  actual: string;
  /** Those that decided the result come first. */
  reasons: Reason[];
}

/** How a case fared in a run, over its repeats. */
export interface Fate {
  caseId: string;
  position: number;
  ending: Ending;
  passed: number;
  answers: number;
}

const MOST_PARTS = 12;
const WORST_FIRST: ResultStatus[] = ["failed", "error", "unscored", "passed"];

/** An error outweighs a failure, as it does in the result's status, and what does not count comes after both. */
function weightOf({ status, isAside }: Reason): number {
  if (status === "passed") return 3;
  return isAside ? 2 : Number(status === "failed");
}

function statusOf({ source, passed }: Score): Reason["status"] {
  if (passed === null) return source === "check" ? "error" : "scored";
  return passed ? "passed" : "failed";
}

export function tell(result: RunResult, length: number): Telling {
  const { input, columns, toolCalls = [], error } = result;
  const cut = (value: unknown): string => clip(textOf(value), length);
  const messages = isMessages(input) ? input : [{ role: "user", content: textOf(input) }];
  const earlier = messages.slice(0, -1).map(({ role, content }) => `${role}: ${contentText(content)}`);
  const setup = [...Object.entries(columns), ["earlier turns", earlier.join("\n")] as const];
  const calls = toolCalls.map((call) => `${call.name}(${textOf(call.arguments)})`);
  const reasons = result.scores.map((score): Reason => {
    const name = score.source === "review" ? `review by ${score.reviewer}` : score.name;
    const status = statusOf(score);
    const said = [status === "scored" && textOf(score.value), score.reason].filter(Boolean);
    return {
      name: `${name}${score.informational ? " (informational)" : ""}`,
      status,
      isAside: score.informational || score.source === "api" || score.source === "feedback",
      text: cut(said.join(", ")),
    };
  });
  if (error !== null) reasons.unshift({ name: "app", status: "error", text: cut(error) });
  return {
    setup: setup
      .filter(([, value]) => !isBlank(value))
      .slice(0, MOST_PARTS)
      .map(([name, value]) => [name, cut(value)]),
    question: cut(contentText(messages.at(-1)?.content)),
    expected: cut(result.expected),
    actual: cut([textOf(result.output), ...calls].filter(Boolean).join("\n")),
    reasons: reasons.sort((a, b) => weightOf(a) - weightOf(b)),
  };
}

export const countEndings = operation("read", "count-endings", async (place, { run }: OfRun) => {
  const { db } = place;
  const stored = await runAt(place, run);
  const { results } = runTables(db);
  const verdict = verdictOf(db, stored.projectId, results);
  return await db
    .select({
      caseId: results.caseId,
      position: min(results.position),
      answers: countWhere(undefined),
      failed: countWhere(eq(results.status, "failed")),
      error: countWhere(eq(results.status, "error")),
      rejected: countWhere(eq(verdict, "down")),
      passed: countWhere(eq(results.status, "passed")),
      approved: countWhere(eq(verdict, "up")),
    })
    .from(results)
    .where(eq(results.runId, stored.id))
    .groupBy(results.caseId);
});

/** Every case of the run, worst first. Reviews decide where no check does, and a rejected pass is told too. */
export async function fatesOf(store: Store, { stored, comparison }: GatedRun): Promise<Fate[]> {
  const rows = await store.call(countEndings, { run: stored.id });
  const regressed = new Set(comparison?.regressions);
  const fates = rows.map(({ caseId, position, answers, ...counts }): Fate => {
    const found = (["failed", "error", "rejected", "passed", "approved"] as const).find(
      (one) => counts[one] > 0,
    );
    const ending = regressed.has(caseId) ? "regressed" : (found ?? "unscored");
    return { caseId, position: position ?? 0, ending, passed: counts.passed, answers };
  });
  return fates.sort(
    (a, b) => ENDINGS.indexOf(a.ending) - ENDINGS.indexOf(b.ending) || a.position - b.position,
  );
}

/** The worst answer to each of these cases, by case id. */
export async function tellCases(
  store: Store,
  { stored }: GatedRun,
  caseIds: Set<string>,
  length: number,
): Promise<Map<string, Telling>> {
  const worst = new Map<string, Telling & { rank: number }>();
  for await (const result of resultsOfRun(store, stored)) {
    if (!caseIds.has(result.caseId)) continue;
    const isRejected = result.scores.some(({ source, passed }) => source === "review" && !passed);
    const rank = Math.min(WORST_FIRST.indexOf(result.status), isRejected ? 1.5 : WORST_FIRST.length);
    if (rank < (worst.get(result.caseId)?.rank ?? Number.POSITIVE_INFINITY))
      worst.set(result.caseId, { ...tell(result, length), rank });
  }
  return worst;
}

/** `Failed, 2 of 4 repeats passed`. */
export function fateWords({ ending, passed, answers }: Fate): string {
  const hasTally = answers > 1 && (passed > 0 || ending === "failed" || ending === "regressed");
  return `${ENDING_WORDS[ending]}${hasTally ? `, ${passed} of ${answers} repeats passed` : ""}`;
}
