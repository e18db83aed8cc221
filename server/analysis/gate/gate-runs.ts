import type { Gate, GateFailure, RunComparison } from "../../../shared/runs/gate.ts";
import type { RunDetail } from "../../../shared/runs/run.ts";
import type { Store } from "../../projects/store.ts";
import type { SuiteOutcome } from "../../runs/suite/run-suite.ts";
import type { StoredRun } from "../../runs/tables.ts";
import { hasOwnChecks, readInputs, readOutcomes, readSnapshot, readSummaries } from "../runs/operations.ts";
import { type Baseline, baselineOfRun } from "./baseline.ts";
import { type Compared, compareAll, confirmRegressions } from "./comparisons.ts";
import { brokenRules } from "./rules.ts";

export interface GatedRun {
  stored: StoredRun;
  run: RunDetail;
  broken: GateFailure[];
  comparison: RunComparison | null;
}

export interface Gating {
  gate: Gate | undefined;
  /** One for each run. It is missing only where that run is about to be saved as the first. */
  baselines?: (Baseline | undefined)[];
  onRerun?: (run: RunDetail, cases: number) => void;
}

type Both = Pick<GatedRun, "stored" | "run">;

async function hasChecks(store: Store, { checks, id }: StoredRun): Promise<boolean> {
  return checks.some(({ definition }) => !definition.informational) || store.call(hasOwnChecks, { run: id });
}

/** Without a baseline, each app is compared with the one before it, as in the grid. That informs and never fails. */
async function comparisonsOf(
  store: Store,
  runs: Both[],
  given: Gating["baselines"],
): Promise<Map<string, Compared>> {
  const contests = [];
  for (const [index, { run }] of runs.entries()) {
    if (run.remaining > 0) continue;
    const before = runs[index - 1]?.run;
    const baseline = given
      ? given[index]
      : before && before.passRate !== null && (await baselineOfRun(store, before.id));
    if (baseline) contests.push({ run, baseline, snapshot: await store.call(readSnapshot, { run: run.id }) });
  }
  return compareAll(contests, given !== undefined);
}

/** Holds a suite's runs to its gate. `stoppedBy` is what ended the runs, or their re-runs, early. */
export async function gateRuns(
  store: Store,
  outcome: SuiteOutcome,
  { gate, baselines, onRerun }: Gating,
): Promise<{ gated: GatedRun[]; stoppedBy?: unknown }> {
  const ids = outcome.runs.map(({ id }) => id);
  const details = await store.call(readSummaries, { runs: ids });
  const runs = outcome.runs.flatMap((stored) => {
    const run = details.find(({ id }) => id === stored.id);
    return run ? { stored, run } : [];
  });
  const comparisons = await comparisonsOf(store, runs, baselines);

  let { stoppedBy } = outcome;
  for (const { run } of runs) {
    const compared = comparisons.get(run.id);
    if (stoppedBy || !gate?.confirm || !compared?.comparison.isBaseline) continue;
    try {
      compared.comparison.confirmation = await confirmRegressions(
        compared,
        gate.confirm,
        (caseIds, round) => {
          if (round === 0) onRerun?.(run, caseIds.length);
          return outcome.rerun(run.id, caseIds, round);
        },
      );
    } catch (error) {
      stoppedBy = error;
    }
  }

  const overBudget = outcome.overBudget();
  const gated: GatedRun[] = [];
  for (const [index, both] of runs.entries()) {
    const { stored, run } = both;
    const compared = comparisons.get(run.id);
    const evidence = {
      run,
      compared,
      isFirstBaseline: baselines !== undefined && !baselines[index],
      outcomes: async (by: "checks" | "reviews") =>
        new Map(await store.call(readOutcomes, { run: run.id, by })),
      hasChecks: () => hasChecks(store, stored),
      inputs: async (caseIds: string[]) => new Map(await store.call(readInputs, { run: run.id, caseIds })),
    };
    const broken = run.remaining > 0 ? [] : await brokenRules(evidence, gate);
    const isUnconfirmed =
      gate?.confirm && compared?.comparison.isBaseline && !compared.comparison.confirmation;
    if (overBudget) broken.push({ rule: "max_cost", message: overBudget.message });
    else if (run.remaining > 0 || isUnconfirmed)
      broken.push({ rule: "unfinished", message: "it stopped before its end" });
    gated.push({ ...both, broken, comparison: compared?.comparison ?? null });
  }
  return { gated, stoppedBy };
}
