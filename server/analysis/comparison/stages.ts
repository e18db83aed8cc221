import type { Measure } from "../../../shared/comparison.ts";
import type { Reader } from "../../db/types.ts";
import type { StoredRun } from "../../runs/tables.ts";
import type { Outcomes } from "./outcomes.ts";
import { pairUp } from "./pairing.ts";
import { snapshotOf } from "./snapshot.ts";
import type { Pair } from "./verdict.ts";

/** For runs that different tags selected: their outcomes on the cases and checks that both ran. */
export async function acrossStages(
  db: Reader,
  [base, next]: Pair<StoredRun>,
  [before, after]: Pair<Outcomes>,
  by: Measure,
): Promise<{ outcomes: Pair<Outcomes>; warnings: string[] } | undefined> {
  if (String(base.settings.tags) === String(next.settings.tags)) return undefined;
  const pairing = pairUp(await snapshotOf(db, base), await snapshotOf(db, next));
  const narrowed = (whole: Outcomes, common: Outcomes): Outcomes =>
    new Map(
      [...whole]
        .filter(([id]) => common.has(id))
        .map(([id, outcome]) => [id, { ...outcome, ...(by === "checks" && common.get(id)) }]),
    );
  return {
    outcomes: [narrowed(before, pairing.before), narrowed(after, pairing.after)],
    warnings: pairing.warnings,
  };
}
