import type { RunComparison } from "../../../shared/runs/gate.ts";
import type { Run } from "../../../shared/runs/run.ts";
import type { NewResult } from "../../runs/store.ts";
import { matchOutcomes } from "../comparison/matching.ts";
import { type Pairing, pairUp } from "../comparison/pairing.ts";
import { answerOf, type Snapshot } from "../comparison/snapshot.ts";
import type { Baseline } from "./baseline.ts";

export interface Compared {
  comparison: RunComparison;
  pairing: Pairing;
}

function regressionsIn({ before, after }: Pairing): string[] {
  return [...after].flatMap(([id, now]) => {
    const then = before.get(id);
    return then && now.passed / now.scored < then.passed / then.scored ? id : [];
  });
}

/** Compares each run with its baseline, by run id. Several take Holm's correction. */
export async function compareAll(
  contests: { run: Run; snapshot: Snapshot; baseline: Baseline }[],
  isBaseline: boolean,
): Promise<Map<string, Compared>> {
  if (contests.length === 0) return new Map();
  // The distributions are large, and a run should not wait for them before its first call.
  const { compareMatchings } = await import("../comparison/verdict.ts");
  const paired = contests.map((one) => ({ ...one, pairing: pairUp(one.baseline.snapshot, one.snapshot) }));
  const verdicts = compareMatchings(
    paired.map(({ pairing }) => matchOutcomes(pairing.before, pairing.after)),
    "checks",
  );
  return new Map(
    verdicts.map((verdict, index) => {
      const { run, baseline, pairing } = paired[index] as (typeof paired)[number];
      const comparison = {
        title: baseline.titleFor(run),
        against: baseline.against,
        isBaseline,
        among: contests.length,
        ...verdict,
        regressions: regressionsIn(pairing),
        warnings: pairing.warnings,
      };
      return [run.id, { comparison, pairing }];
    }),
  );
}

/**
 * Re-runs the cases that went from always passing to never, until each has passed once or used its re-runs.
 * The paired test never sees these answers: giving only the failures a second chance would bias it.
 */
export async function confirmRegressions(
  { comparison, pairing }: Compared,
  reruns: number,
  rerun: (caseIds: string[], round: number) => Promise<NewResult[]>,
): Promise<RunComparison["confirmation"]> {
  const flipped = comparison.regressions.filter((id) => {
    const then = pairing.before.get(id);
    return then?.passed === then?.scored && pairing.after.get(id)?.passed === 0;
  });
  const left = new Set(flipped);
  for (let round = 0; round < reruns && left.size > 0; round++) {
    for (const { result, log } of await rerun([...left], round)) {
      const status = pairing.statusOf(result.caseId, answerOf(result.answerKey !== null, log.scores));
      if (status === "passed") left.delete(result.caseId);
    }
  }
  return { reruns, confirmed: [...left], cleared: flipped.filter((id) => !left.has(id)) };
}
