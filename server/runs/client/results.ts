import { and, count, eq, inArray } from "drizzle-orm";
import type { Score } from "../../../shared/checks/score.ts";
import { UserError } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import type { ClientResult, SavedResult } from "../../../shared/runs/client-run.ts";
import { isDeeperThan } from "../../../shared/values.ts";
import { FatalCallError } from "../../base/calls.ts";
import type { Environment } from "../../base/environment.ts";
import { isSelected, type StoredCase } from "../../datasets/cases.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { type Db, only, type Reader, type Tx } from "../../db/types.ts";
import { withCosts } from "../../models/step-costs.ts";
import type { Attempt } from "../attempt.ts";
import { resultOf } from "../results.ts";
import { isOnServer } from "../server/settings.ts";
import { databaseRunStore, holdRuns, insertResults, type NewResult } from "../store.ts";
import { runTables, type StoredRun } from "../tables.ts";
import { scoreOwnChecks } from "./case-checks.ts";

export function keyOf({ caseId, repeat }: { caseId: string; repeat: number }): string {
  return `${repeat} ${caseId}`;
}

function refuseOtherRunner(run: StoredRun, runner: string): void {
  if (run.runner !== runner || isOnServer(run))
    throw new UserError(`Run ${run.number} belongs to another runner.`, "conflict");
}

function refuseTooLarge(result: ClientResult): void {
  const refusal = (fault: string): UserError =>
    new UserError(`The result of case "${result.caseId}" is ${fault}.`, "too_large");
  if (isDeeperThan(result, LIMITS.jsonDepth))
    throw refusal(`nested deeper than the limit of ${LIMITS.jsonDepth} levels`);
  if (Buffer.byteLength(JSON.stringify(result)) > LIMITS.logBytes)
    throw refusal(`larger than the limit of ${LIMITS.logBytes / MB} MB a log`);
}

async function casesById(db: Reader, run: StoredRun, ids: string[]): Promise<Map<string, StoredCase>> {
  const { caseRevisions } = datasetTables(db);
  const rows = await db
    .select({ revision: caseRevisions.seq, id: caseRevisions.caseId, content: caseRevisions.content })
    .from(caseRevisions)
    .where(and(isSelected(db, run), inArray(caseRevisions.caseId, ids)));
  return new Map(rows.map(({ revision, id, content }) => [id, { revision, case: { id, ...content } }]));
}

export async function savedResults(
  db: Reader,
  run: StoredRun,
  caseIds: string[],
): Promise<Map<string, SavedResult>> {
  const { results } = runTables(db);
  const { caseId, repeat, logId, status, reason } = results;
  const rows = await db
    .select({ caseId, repeat, logId, status, reason })
    .from(results)
    .where(and(eq(results.runId, run.id), inArray(caseId, caseIds)));
  return new Map(rows.map((row) => [keyOf(row), row]));
}

export function holdClientRuns(tx: Tx, runner: string, runIds: string[]): Promise<void> {
  return holdRuns(tx, runner, runIds).catch((error: unknown) => {
    throw error instanceof FatalCallError ? new UserError(error.message, "conflict") : error;
  });
}

/** Stores a client's results, all or none. The first for each case and repeat stands, so a retry changes nothing. */
export async function saveClientResults(
  db: Db,
  run: StoredRun,
  { runner, results }: { runner: string; results: ClientResult[] },
  environment: Environment,
): Promise<SavedResult[]> {
  refuseOtherRunner(run, runner);
  const ids = results.map(({ caseId }) => caseId);
  const cases = await casesById(db, run, ids);
  const known = await savedResults(db, run, ids);

  const fresh = new Map<string, NewResult>();
  for (const given of results) {
    if (known.has(keyOf(given)) || fresh.has(keyOf(given))) continue;
    const { caseId, position, repeat, output = null, error = null, latencyMs = null } = given;
    const stored = cases.get(caseId);
    if (run.status !== "running") throw new UserError(`Run ${run.number} has ended.`, "conflict");
    if (!stored) throw new UserError(`Run ${run.number} has no case "${caseId}".`);
    if (repeat >= run.repeats)
      throw new UserError(`Run ${run.number} has ${plural(run.repeats, "repeat")}, counted from 0.`);
    if (position * run.repeats > run.total)
      throw new UserError(
        `Run ${run.number} has no position ${position}. Send the one that came with the case.`,
      );
    refuseTooLarge(given);
    const { input, expected } = stored.case;
    const steps = await withCosts(given.steps);
    const scores: Score[] = [];
    for (const score of given.scores)
      scores.push({ ...score, ...(score.steps && { steps: await withCosts(score.steps) }) });
    const attempt: Attempt = { input, expected, output, error, steps, scores, latencyMs };
    attempt.scores = [
      ...scores,
      ...(await scoreOwnChecks(db, run, stored.case, attempt, { repeat, environment })),
    ];
    fresh.set(keyOf(given), resultOf(run, { ...stored, position, repeats: [repeat] }, repeat, attempt, []));
  }

  return db.tx(async (tx) => {
    await holdClientRuns(tx, runner, [run.id]);
    // Read again while the run is held, as a retry may have overtaken this request.
    const saved = await savedResults(tx, run, ids);
    await insertResults(
      tx,
      [...fresh].flatMap(([key, item]) => (saved.has(key) ? [] : item)),
    );
    const now = await savedResults(tx, run, ids);
    return results.flatMap((given) => now.get(keyOf(given)) ?? []);
  });
}

/** A run that has ended stays as it is. One that lacks results cannot be called finished. */
export async function endClientRun(
  db: Db,
  run: StoredRun,
  { runner, stopReason }: { runner: string; stopReason?: string },
): Promise<void> {
  refuseOtherRunner(run, runner);
  if (run.status !== "running") return;
  const { results } = runTables(db);
  const { saved } = only(await db.select({ saved: count() }).from(results).where(eq(results.runId, run.id)));
  if (!stopReason && saved < run.total) {
    throw new UserError(
      `Run ${run.number} lacks ${plural(run.total - saved, "result")}. Send the rest, or give a stopReason.`,
      "conflict",
    );
  }
  await databaseRunStore(db, run.projectId, runner).end(run, stopReason);
}
