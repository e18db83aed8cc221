import type { Measure } from "../../../shared/analysis/comparison.ts";
import { only } from "../../db/types.ts";
import { operation } from "../../projects/store.ts";
import { type OfRun, runAt } from "../../runs/operations.ts";
import { getRun } from "../../runs/runs.ts";
import { compareRuns } from "./compare-runs.ts";

export const compareTwoRuns = operation(
  "read",
  "compare-runs",
  async (place, given: OfRun & { base: string; by?: Measure }) => {
    // The operator may compare across projects, and a key sees only its own.
    const base = await (place.isOperators
      ? getRun(place.db, undefined, given.base)
      : runAt(place, given.base));
    return only(await compareRuns(place.db, base, [await runAt(place, given.run)], given.by));
  },
);
