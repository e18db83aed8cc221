import { and, eq, inArray } from "drizzle-orm";
import type { ComparisonDetail, Difference, Measure } from "../../../shared/analysis/comparison.ts";
import { CASE_CHECKS } from "../../../shared/runs/run.ts";
import type { Reader } from "../../db/types.ts";
import { versionOf } from "../../runs/runs.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import { checkChanges, checkWarning, hashesOfChecks } from "./check-changes.ts";
import {
  type Alike,
  type CheckMatching,
  countCases,
  matchChecks,
  matchRuns,
  type SharedCases,
} from "./matching.ts";
import { acrossStages } from "./stages.ts";
import { compareMatchings, verdictsOn } from "./verdict.ts";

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

/** Other content is part of the versions that are being compared. A crawl is not. */
function crawlWarnings(base: StoredRun, next: StoredRun): string[] {
  return (next.knowledge ?? []).flatMap(({ name, crawl }) => {
    const before = base.knowledge?.find((seen) => seen.name === name)?.crawl;
    if (!before || !crawl || before.hash === crawl.hash) return [];
    return `The runs saw different crawls of the knowledge "${name}", so a difference may come from the site.`;
  });
}

async function sideOf(db: Reader, run: StoredRun): Promise<ComparisonDetail["base"]> {
  const { app, number: version } = await versionOf(db, run);
  return { id: run.id, number: run.number, app, version };
}

function differencesOf<Row extends { shared: Alike[] }>(rows: Row[]): (Omit<Row, "shared"> & Difference)[] {
  const verdicts = verdictsOn(rows.map(({ shared }) => shared));
  return rows.flatMap(({ shared: _, ...row }, index) => {
    const verdict = verdicts[index];
    if (!verdict?.compared) return [];
    const { test, withheld, detectable, casesNeeded, ...difference } = verdict;
    return { ...row, ...difference };
  });
}

function perCheck(checks: CheckMatching[]): ComparisonDetail["checks"] {
  const rows = checks.map((check) => ({ ...check, name: check.name ?? CASE_CHECKS }));
  return differencesOf(rows.sort((a, b) => a.name.localeCompare(b.name)));
}

const MOST_TAGS = 100;

function perTag(all: SharedCases[]): ComparisonDetail["tags"] {
  const tagged = new Map<string, Alike[]>();
  for (const group of all) {
    for (const tag of group.tags) if (!tagged.get(tag)?.push(group)) tagged.set(tag, [group]);
  }
  const largestFirst = [...tagged]
    .map(([name, shared]) => ({ name, shared, cases: countCases(shared) }))
    .sort((a, b) => b.cases - a.cases || a.name.localeCompare(b.name));
  return differencesOf(largestFirst.slice(0, MOST_TAGS).map(({ name, shared }) => ({ name, shared })));
}

function meansOf(shared: SharedCases[], field: "cost" | "latencyMs"): ComparisonDetail["meanCost"] {
  const known = shared.filter(({ base, next }) =>
    [base, next].every((side) => typeof side[field] === "number"),
  );
  const mean = (side: "base" | "next"): number =>
    known.reduce((sum, group) => sum + group.cases * (group[side][field] ?? 0), 0) / countCases(known);
  return known.length > 0 ? { base: mean("base"), new: mean("next") } : null;
}

/** Compares each of `runs` with `base`. Several take Holm's correction. */
export async function compareRuns(
  db: Reader,
  base: StoredRun,
  runs: StoredRun[],
  measure?: Measure,
): Promise<ComparisonDetail[]> {
  const by = measure ?? (await defaultMeasure(db, [base, ...runs]));
  const sides = await Promise.all(
    runs.map(async (run) => {
      const narrowed = await acrossStages(db, [base, run], by);
      const [matching, checks] = await Promise.all([
        narrowed?.matching ?? matchRuns(db, [base, run], by),
        by === "checks" ? matchChecks(db, [base, run]) : [],
      ]);
      return { run, matching, checks, warnings: narrowed?.warnings };
    }),
  );
  const comparisons = compareMatchings(
    sides.map(({ matching }) => matching),
    by,
  );

  return Promise.all(
    comparisons.map(async (comparison, index) => {
      const {
        run,
        matching: { shared },
        checks,
        warnings,
      } = sides[index] as (typeof sides)[number];
      const unfinished = [base, run].filter(({ status }) => status !== "finished");
      return {
        ...comparison,
        base: await sideOf(db, base),
        new: await sideOf(db, run),
        checks: perCheck(checks),
        tags: perTag(shared),
        meanCost: meansOf(shared, "cost"),
        meanLatencyMs: meansOf(shared, "latencyMs"),
        warnings: [
          ...unfinished.map(({ number }) => `Run ${number} has not finished.`),
          ...crawlWarnings(base, run),
          ...(warnings ??
            (by === "checks"
              ? checkChanges(hashesOfChecks(base.checks), hashesOfChecks(run.checks)).map(checkWarning)
              : [])),
        ],
      };
    }),
  );
}
