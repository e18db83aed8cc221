import type { Measure } from "../../../shared/analysis/comparison.ts";
import type { SeriesKey } from "../../../shared/analysis/trend.ts";
import { operation, projectIdAt } from "../../projects/store.ts";
import { type OfRun, runAt } from "../../runs/operations.ts";
import { ownChecksOf, selectedCases } from "../../runs/tags.ts";
import { outcomesOf } from "../comparison/outcomes.ts";
import { snapshotOf } from "../comparison/snapshot.ts";
import { firstFailures, inputsOf } from "./results.ts";
import { summariseRuns } from "./summaries.ts";

// What a command reads to hold a run to its gate, and to sum it up.

export const readSummaries = operation(
  "read",
  "read-summaries",
  async (place, { runs }: { runs: string[] }) => summariseRuns(place.db, await projectIdAt(place), runs),
);

export const readSnapshot = operation("read", "read-snapshot", async (place, { run }: OfRun) =>
  snapshotOf(place.db, await runAt(place, run)),
);

export const readOutcomes = operation(
  "read",
  "read-outcomes",
  async (place, { run, by }: OfRun & { by: Measure }) => [
    ...(await outcomesOf(place.db, await runAt(place, run), by)),
  ],
);

/** Whether any of a run's cases has a check of its own that counts. */
export const hasOwnChecks = operation("read", "has-own-checks", async (place, given: OfRun) => {
  const run = await runAt(place, given.run);
  for await (const batch of selectedCases(place.db, run)) {
    const checks = batch.flatMap((item) => ownChecksOf(item, run.settings.tags));
    if (checks.some((check) => !check.informational)) return true;
  }
  return false;
});

export const readFailures = operation(
  "read",
  "read-failures",
  async (place, { run, limit, first }: OfRun & { limit: number; first: string[] }) => {
    const stored = await runAt(place, run);
    return firstFailures(place.db, stored, stored.projectId, limit, first);
  },
);

export const readInputs = operation(
  "read",
  "read-inputs",
  async (place, { run, caseIds }: OfRun & { caseIds: string[] }) =>
    inputsOf(place.db, await runAt(place, run), caseIds),
);

export const compareWithVersionBefore = operation(
  "read",
  "compare-with-version-before",
  async (place, { run, ...key }: OfRun & SeriesKey) => {
    const { againstVersionBefore } = await import("../trends/version-before.ts");
    return againstVersionBefore(place.db, await runAt(place, run), key);
  },
);
