import { operation } from "../../projects/store.ts";
import { type FrozenModels, modelsAt, withModelOf } from "../frozen-models.ts";
import { type OfRun, reviveRun, runAt } from "../operations.ts";
import { datasetOf, versionOf } from "../runs.ts";
import { checkGateNames, type GateNames, slipOf, type UnlessSlip } from "../suite/gate-names.ts";
import type { StoredRun } from "../tables.ts";
import { type NewRescoring, startRescoring } from "./rescoring.ts";

/** What a run's cases have, and the model that answered, which judges where a suite names none. */
export const outlineAnswers = operation("read", "outline-answers", async (place, given: OfRun) => {
  const run = await runAt(place, given.run);
  const ofApp = withModelOf((await versionOf(place.db, run)).definition);
  const { names, columns } = await datasetOf(place.db, run);
  return { names, columns, ofApp };
});

type SuiteRescoring = OfRun & NewRescoring & { models: FrozenModels; names: GateNames };

export const startSuiteRescoring = operation(
  "write",
  "start-rescoring",
  async (
    place,
    { run, names, models, ...given }: SuiteRescoring,
  ): Promise<UnlessSlip<{ run: StoredRun }>> => {
    const source = await runAt(place, run);
    const refusal = await checkGateNames(place.db, names, { ...source, tags: null }).catch(slipOf);
    return (
      refusal || {
        run: await startRescoring(place.db, source, { ...given, models: modelsAt(place, models) }),
      }
    );
  },
  { isOnce: true, revive: (sent) => (sent.slip ? sent : { run: reviveRun(sent.run) }) },
);
