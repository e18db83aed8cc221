import type { Score } from "../../../shared/checks/score.ts";
import { UserError } from "../../../shared/errors.ts";
import type { RunSettings } from "../../../shared/runs/suite.ts";
import { newShortId } from "../../base/identity.ts";
import type { CheckVersion } from "../../checks/store.ts";
import type { Db } from "../../db/types.ts";
import type { Store } from "../../projects/store.ts";
import type { Candidate } from "../../suites/compile.ts";
import type { FrozenModels } from "../frozen-models.ts";
import { insertRun } from "../new-run.ts";
import { verdictFields } from "../results.ts";
import { type Execution, execute } from "../runner.ts";
import { type NewResult, type RunStore, runStoreOf } from "../store.ts";
import type { StoredRun } from "../tables.ts";
import { type StoredAnswer, StoredAnswers } from "./stored-answers.ts";

export interface NewRescoring {
  checks: Pick<CheckVersion, "definition" | "basis">[];
  settings: StoredRun["settings"];
  models: FrozenModels | null;
  replayed: boolean;
  runner: string;
}

/** Stores a run that will hold the answers of `source` with new scores. */
export function startRescoring(db: Db, source: StoredRun, given: NewRescoring): Promise<StoredRun> {
  if (source.status !== "finished") {
    const remedy = source.rescoredFrom
      ? `Re-score run ${source.rescoredFrom.number}, whose answers it holds`
      : "Wait for it or, if it has stopped, finish it with thumbwheel run --resume";
    throw new UserError(`Run ${source.number} has not finished. ${remedy}.`, "conflict");
  }
  const { projectId, appVersionId, datasetId, datasetVersion, tags, repeats, total, commit, knowledge } =
    source;
  return db.tx((tx) =>
    insertRun(tx, {
      ...{ projectId, appVersionId, datasetId, datasetVersion, tags, repeats, total, commit, knowledge },
      ...given,
      batchId: newShortId(),
      rescoredFrom: { id: source.id, number: source.number },
      // Without a file, `run --resume` never takes it up and calls the app.
      suiteFile: null,
    }),
  );
}

export interface Rescoring
  extends Pick<Execution, "models" | "environment" | "names" | "signal" | "onResult"> {
  source: StoredRun;
  run: StoredRun;
  settings: RunSettings;
  scorer: Omit<Candidate, "app">;
  /** The scores that a result ends up with. */
  merge(old: Score[], fresh: Score[]): Score[];
  /** The ids of the cases to score ahead of the others. */
  first?: Set<string>;
}

/** All but the scores is copied, the key of the answer included, so that its reviews apply. */
function copyOf(old: StoredAnswer, fresh: NewResult, { run, merge }: Rescoring): NewResult {
  const { seq, ...log } = old.log;
  const { id, createdAt } = fresh.log;
  const scores = merge(old.scores, fresh.log.scores);
  return {
    log: { ...log, id, createdAt, runId: run.id, runNumber: run.number, scores },
    result: {
      ...old.result,
      runId: run.id,
      logId: id,
      ...verdictFields(log.error ?? fresh.log.error ?? null, scores),
    },
  };
}

/** Scores the stored answers as the runner scores new ones. It gives the fault that stopped it early, if any. */
export async function scoreAgain(project: Store, rescoring: Rescoring): Promise<{ stoppedBy?: unknown }> {
  const { source, run, scorer, first, onResult, models, environment, names, settings, signal } = rescoring;
  const answers = new StoredAnswers(project, source);
  const stored = await runStoreOf(project, run.projectId, run.runner);
  const store: RunStore = {
    ...stored,
    pending: () => answers.cases(first),
    async save(fresh) {
      const copy = copyOf(answers.take(fresh.result.caseId, fresh.result.repeat), fresh, rescoring);
      await stored.save(copy);
      onResult?.(copy);
    },
  };
  const lanes = [{ run, candidate: { ...scorer, app: answers.app } }];
  return execute({ lanes, store, names, recordedColumns: [], models, environment, settings, signal });
}
