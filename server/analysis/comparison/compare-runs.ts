import { and, eq, inArray } from "drizzle-orm";
import type { ComparisonDetail, Difference, Measure } from "../../../shared/comparison.ts";
import { checkWarning } from "../../../shared/comparison-words.ts";
import { CASE_CHECKS } from "../../../shared/run.ts";
import { canonicalJson } from "../../../shared/values.ts";
import { appTables } from "../../apps/tables.ts";
import type { CheckVersion } from "../../checks/store.ts";
import { only, type Reader } from "../../db/types.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import {
  type CaseOutcome,
  type CheckOutcomes,
  checkOutcomesOf,
  type Outcome,
  type Outcomes,
  outcomesOf,
} from "./outcomes.ts";
import { acrossStages } from "./stages.ts";
import { compareOutcomes, type Pair, pairsOf, verdictsOn } from "./verdict.ts";

/** By the checks where they scored something in every one of these runs, and otherwise by the reviewers. */
export async function defaultMeasure(db: Reader, runs: StoredRun[]): Promise<Measure> {
  const { results } = runTables(db);
  for (const run of runs.filter(({ checks }) => checks.length === 0)) {
    const isScored = and(eq(results.runId, run.id), inArray(results.status, ["passed", "failed"]));
    const scored = await db.select({ id: results.caseId }).from(results).where(isScored).limit(1);
    if (scored.length === 0) return "reviews";
  }
  return "checks";
}

/** What makes the two runs' pass rates mean different things. */
function checkWarnings(
  base: Pick<CheckVersion, "name" | "definition" | "basis">[],
  next: typeof base,
): string[] {
  return [...new Set([...base, ...next].map(({ name }) => name))].flatMap((name) => {
    const [before, after] = [base, next].map((checks) => checks.find((check) => check.name === name));
    const hasSameBasis =
      !before?.basis || !after?.basis || canonicalJson(before.basis) === canonicalJson(after.basis);
    if (hasSameBasis && canonicalJson(before?.definition) === canonicalJson(after?.definition)) return [];
    return checkWarning(name, before, after);
  });
}

/** Other content is part of the versions that are being compared. A crawl is not. */
function crawlWarnings(base: StoredRun, next: StoredRun): string[] {
  return (next.knowledge ?? []).flatMap(({ name, crawl }) => {
    const before = base.knowledge?.find((seen) => seen.name === name)?.crawl;
    if (!before || !crawl || before.hash === crawl.hash) return [];
    return `The runs saw different crawls of the knowledge "${name}", so a difference may come from the site.`;
  });
}

async function sideOf(
  db: Reader,
  { id, number, appVersionId }: StoredRun,
): Promise<ComparisonDetail["base"]> {
  const { apps, appVersions } = appTables(db);
  const version = await db
    .select({ app: apps.name, version: appVersions.number })
    .from(appVersions)
    .innerJoin(apps, eq(apps.id, appVersions.appId))
    .where(eq(appVersions.id, appVersionId));
  return { id, number, ...only(version) };
}

function differencesOf<Row extends { pairs: Pair[] }>(rows: Row[]): (Omit<Row, "pairs"> & Difference)[] {
  const verdicts = verdictsOn(rows.map(({ pairs }) => pairs));
  return rows.flatMap(({ pairs: _, ...row }, index) => {
    const verdict = verdicts[index];
    if (!verdict?.compared) return [];
    const { test, withheld, detectable, casesNeeded, ...difference } = verdict;
    return { ...row, ...difference };
  });
}

function perCheck(base: Map<string | null, CheckOutcomes>, next: typeof base): ComparisonDetail["checks"] {
  const rows = [...next].flatMap(([name, after]) => {
    const before = base.get(name);
    if (!before) return [];
    const graded = before.graded || after.graded;
    const counted = (side: Outcome & { value: number }): Outcome =>
      graded ? { ...side, passed: side.value } : side;
    const pairs = pairsOf(before.cases, after.cases).map(([a, b]): Pair => [counted(a), counted(b)]);
    return { name: name ?? CASE_CHECKS, graded, pairs };
  });
  return differencesOf(rows.sort((a, b) => a.name.localeCompare(b.name)));
}

const MOST_TAGS = 100;

function perTag(shared: Pair<CaseOutcome>[]): ComparisonDetail["tags"] {
  const tagged = new Map<string, Pair[]>();
  for (const pair of shared) {
    for (const tag of pair[1].tags ?? []) if (!tagged.get(tag)?.push(pair)) tagged.set(tag, [pair]);
  }
  const largestFirst = [...tagged].sort(
    ([a, some], [b, others]) => others.length - some.length || a.localeCompare(b),
  );
  return differencesOf(largestFirst.slice(0, MOST_TAGS).map(([name, pairs]) => ({ name, pairs })));
}

function meansOf(shared: Pair<CaseOutcome>[], field: "cost" | "latencyMs"): ComparisonDetail["meanCost"] {
  const known = shared.filter((pair) => pair.every((side) => typeof side[field] === "number"));
  const mean = (side: 0 | 1): number =>
    known.reduce((sum, pair) => sum + (pair[side][field] ?? 0), 0) / known.length;
  return known.length > 0 ? { base: mean(0), new: mean(1) } : null;
}

/** Compares each of `runs` with `base`. Several take Holm's correction. */
export async function compareRuns(
  db: Reader,
  base: StoredRun,
  runs: StoredRun[],
  measure?: Measure,
): Promise<ComparisonDetail[]> {
  const by = measure ?? (await defaultMeasure(db, [base, ...runs]));
  const before = await outcomesOf(db, base, by);
  const baseChecks = by === "checks" ? await checkOutcomesOf(db, base) : undefined;
  const sides = await Promise.all(
    runs.map(async (run) => {
      const outcomes: Pair<Outcomes> = [before, await outcomesOf(db, run, by)];
      return { run, outcomes, warnings: undefined, ...(await acrossStages(db, [base, run], outcomes, by)) };
    }),
  );
  const comparisons = compareOutcomes(
    sides.map(({ outcomes }) => outcomes),
    by,
  );

  return Promise.all(
    comparisons.map(async (comparison, index) => {
      const { run, outcomes, warnings } = sides[index] as (typeof sides)[number];
      const shared = pairsOf(...outcomes);
      const unfinished = [base, run].filter(({ status }) => status !== "finished");
      return {
        ...comparison,
        base: await sideOf(db, base),
        new: await sideOf(db, run),
        checks: baseChecks ? perCheck(baseChecks, await checkOutcomesOf(db, run)) : [],
        tags: perTag(shared),
        meanCost: meansOf(shared, "cost"),
        meanLatencyMs: meansOf(shared, "latencyMs"),
        warnings: [
          ...unfinished.map(({ number }) => `Run ${number} has not finished.`),
          ...crawlWarnings(base, run),
          ...(warnings ?? (by === "checks" ? checkWarnings(base.checks, run.checks) : [])),
        ],
      };
    }),
  );
}
