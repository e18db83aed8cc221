import { and, inArray } from "drizzle-orm";
import { UserError } from "../../../shared/errors.ts";
import { newId } from "../../base/identity.ts";
import { isSelected, listRevisions } from "../../datasets/cases.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { groupBy } from "../../db/queries.ts";
import type { Tx } from "../../db/types.ts";
import type { NewLog } from "../../logs/logs.ts";
import { operation } from "../../projects/store.ts";
import { type OfRun, runAt } from "../operations.ts";
import { insertResults, type NewResult, repeatsLeft } from "../store.ts";
import type { StoredResult, StoredRun } from "../tables.ts";
import { endClientRun, holdClientRuns, keyOf, savedResults } from "./results.ts";

// What the runner needs of a server while `thumbwheel run` executes a suite.

export interface SentResult {
  result: Omit<StoredResult, "logId">;
  log: Pick<NewLog, "input" | "variables" | "output" | "error" | "steps" | "scores">;
}

/** A run's cases in order, and the repeats that each still lacks. */
export const listPending = operation("read", "list-pending", async (place, given: OfRun) => {
  const run = await runAt(place, given.run);
  const revisions = await listRevisions(place.db, run);
  return { revisions, repeats: revisions.map(await repeatsLeft(place.db, run)) };
});

function withIds(run: StoredRun, { result, log }: SentResult): NewResult {
  const { projectId, appVersionId, id: runId, number: runNumber } = run;
  const { answerKey, latencyMs, cached, inputTokens, outputTokens, cost } = result;
  const id = newId();
  return {
    result: { ...result, runId, logId: id },
    log: {
      ...log,
      ...{ id, projectId, appVersionId, runId, runNumber, createdAt: new Date() },
      ...{ answerKey, latencyMs, cached, inputTokens, outputTokens, cost },
    },
  };
}

async function unsaved(tx: Tx, run: StoredRun, sent: SentResult[]): Promise<NewResult[]> {
  const { caseRevisions } = datasetTables(tx);
  const ids = sent.map(({ result }) => result.caseId);
  const rows = await tx
    .select({ id: caseRevisions.caseId, revision: caseRevisions.seq })
    .from(caseRevisions)
    .where(and(isSelected(tx, run), inArray(caseRevisions.caseId, ids)));
  const revisionOf = new Map(rows.map(({ id, revision }) => [id, revision]));
  const taken = new Set((await savedResults(tx, run, ids)).keys());
  return sent.flatMap((one) => {
    const { caseId, revision, repeat, position } = one.result;
    if (revisionOf.get(caseId) !== revision || repeat >= run.repeats || position > run.total)
      throw new UserError(`Run ${run.number} has no place for this result of the case "${caseId}".`);
    if (taken.has(keyOf(one.result))) return [];
    taken.add(keyOf(one.result));
    return withIds(run, one);
  });
}

/** All or none. The first result for each case and repeat stands, so sending a batch again changes nothing. */
export const saveResults = operation(
  "write",
  "save-results",
  async (place, { runner, results }: { runner: string; results: SentResult[] }) => {
    const groups = groupBy(results, ({ result }) => result.runId);
    const batches = await Promise.all(
      [...groups].map(async ([id, sent]) => ({ run: await runAt(place, id), sent })),
    );
    await place.db.tx(async (tx) => {
      await holdClientRuns(
        tx,
        runner,
        batches.map(({ run }) => run.id),
      );
      for (const { run, sent } of batches) await insertResults(tx, await unsaved(tx, run, sent));
    });
  },
);

export const beatRuns = operation(
  "write",
  "beat-runs",
  async (place, { runner, runs }: { runner: string; runs: string[] }) => {
    const ids = await Promise.all(runs.map(async (run) => (await runAt(place, run)).id));
    await place.db.tx((tx) => holdClientRuns(tx, runner, ids));
  },
);

export const endRun = operation(
  "write",
  "end-run",
  async (place, { run, ...ending }: OfRun & { runner: string; stopReason?: string }) =>
    endClientRun(place.db, await runAt(place, run), ending),
);
