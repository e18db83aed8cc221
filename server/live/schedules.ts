import { and, eq, isNotNull, lte, or } from "drizzle-orm";
import { comparisonSentence, comparisonTitle } from "../../shared/analysis/comparison-words.ts";
import { UserError } from "../../shared/errors.ts";
import { formatCount, plural } from "../../shared/format.ts";
import type { NewSchedule, RunSchedule } from "../../shared/live/live.ts";
import { clip } from "../../shared/values.ts";
import { compareRuns } from "../analysis/comparison/compare-runs.ts";
import { hashOf, newShortId } from "../base/identity.ts";
import { countWhere } from "../db/queries.ts";
import { type Db, only, type Reader, type Tx } from "../db/types.ts";
import type { JobContext } from "../jobs/types.ts";
import { audit } from "../projects/audit.ts";
import { checkServerRun, startServerRun } from "../runs/server/start.ts";
import { runTables, type StoredRun } from "../runs/tables.ts";
import { raiseAlert } from "./alerts/alerts.ts";
import { liveTables, type StoredSchedule } from "./tables.ts";

const MOST_SCHEDULES = 50;

async function timeAfter(when: string, last: Date): Promise<Date> {
  const { scheduleOf } = await import("../knowledge/schedule.ts");
  return scheduleOf(when, "runs")(last);
}

async function findRun(db: Reader, id: string | null): Promise<StoredRun | undefined> {
  const { runs } = runTables(db);
  return id === null ? undefined : (await db.select().from(runs).where(eq(runs.id, id)))[0];
}

export async function schedulesOf(db: Reader, projectId: number): Promise<RunSchedule[]> {
  const { schedules } = liveTables(db);
  const { runs } = runTables(db);
  const rows = await db
    .select({ schedule: schedules, running: { id: runs.id, number: runs.number } })
    .from(schedules)
    .leftJoin(runs, eq(runs.id, schedules.runId))
    .where(eq(schedules.projectId, projectId))
    .orderBy(schedules.createdAt);
  return rows.map(({ schedule: { id, app, dataset, when, nextAt, last, error }, running }) => {
    return { id, app, dataset, when, nextAt: nextAt.toISOString(), running, last, error };
  });
}

export async function addSchedule(
  { db, operator }: Pick<JobContext, "db" | "operator">,
  projectId: number,
  request: NewSchedule,
): Promise<RunSchedule> {
  const createdAt = new Date();
  const nextAt = await timeAfter(request.when, createdAt);
  await checkServerRun({ db, operator }, projectId, { app: request.app, dataset: request.dataset });
  const id = newShortId();
  await db.tx(async (tx) => {
    await tx.lock(`schedules ${projectId}`);
    const others = await schedulesOf(tx, projectId);
    if (others.some(({ app, dataset }) => app === request.app && dataset === request.dataset))
      throw new UserError(`${request.app} already has a schedule on "${request.dataset}".`, "conflict");
    if (others.length >= MOST_SCHEDULES)
      throw new UserError(`A project can have ${MOST_SCHEDULES} schedules.`);
    await tx.insert(liveTables(tx).schedules).values({ ...request, id, projectId, createdAt, nextAt });
  });
  return { ...request, id, nextAt: nextAt.toISOString(), running: null, last: null, error: null };
}

async function requireSchedule(tx: Tx, projectId: number, id: string): Promise<RunSchedule> {
  const schedule = (await schedulesOf(tx, projectId)).find((one) => one.id === id);
  if (!schedule) throw new UserError(`There is no schedule "${id}".`, "not_found");
  return schedule;
}

async function change(tx: Tx, id: string, values: Partial<StoredSchedule>): Promise<void> {
  const { schedules } = liveTables(tx);
  await tx.update(schedules).set(values).where(eq(schedules.id, id));
}

export function removeSchedule(db: Db, projectId: number, id: string): Promise<void> {
  return db.tx(async (tx) => {
    const { schedules } = liveTables(tx);
    const { app, dataset } = await requireSchedule(tx, projectId, id);
    await tx.delete(schedules).where(eq(schedules.id, id));
    await audit(tx, projectId, "schedule.delete", `${app} on ${dataset}`);
  });
}

export function makeDue(db: Db, projectId: number, id: string): Promise<void> {
  return db.tx(async (tx) => {
    const { running, nextAt } = await requireSchedule(tx, projectId, id);
    if (running) throw new UserError(`Run ${running.number} of this schedule has not ended.`, "conflict");
    if (new Date(nextAt) > new Date()) await change(tx, id, { nextAt: new Date() });
  });
}

/** Alerts once, however many times in a row then give no result. */
function noteFailure(db: Db, schedule: StoredSchedule, error: string, values: Partial<StoredSchedule>) {
  const { id, projectId, app, dataset } = schedule;
  return db.tx(async (tx) => {
    await change(tx, id, { ...values, error });
    if (schedule.error !== null) return;
    const text = `The scheduled run of ${app} on "${dataset}" gave no result. ${error}`;
    await raiseAlert(tx, projectId, "schedule.failed", text, { schedule: id, app, dataset });
  });
}

async function countsOf(db: Reader, runId: string): Promise<{ passed: number; errors: number }> {
  const { results } = runTables(db);
  const [passed, errors] = [eq(results.status, "passed"), eq(results.status, "error")];
  const counted = db.select({ passed: countWhere(passed), errors: countWhere(errors) }).from(results);
  return only(await counted.where(eq(results.runId, runId)));
}

/** Compares a run that has ended with the last one that gave a result. */
async function conclude(db: Db, schedule: StoredSchedule, run: StoredRun): Promise<void> {
  const { id, projectId, app, dataset } = schedule;
  const { passed, errors } = await countsOf(db, run.id);
  if (run.status !== "finished" || errors === run.total) {
    const error = run.stopReason ?? "Every case gave an error.";
    return noteFailure(db, schedule, `Run ${run.number}: ${error}`, { runId: null });
  }
  const base = await findRun(db, schedule.baseRunId);
  const comparison = base && only(await compareRuns(db, base, [run]));
  const sentences = [
    comparison
      ? comparisonSentence(comparisonTitle(comparison.base, comparison.new), comparison)
      : `Run ${run.number} is the first, and the next will be compared with it.`,
    // An app that stays broken is no worse than last time, and must not look well for that.
    ...(run.checks.length > 0 ? [`It passed ${formatCount(passed)} of ${plural(run.total, "case")}.`] : []),
    ...(errors > 0 ? [`${plural(errors, "case")} gave an error.`] : []),
    ...(comparison?.warnings ?? []),
  ];
  const runs = [base ?? [], run].flat().map(({ id, number }) => ({ id, number }));
  const last = { runs, verdict: comparison?.verdict ?? null, text: sentences.join(" ") };
  await db.tx(async (tx) => {
    await change(tx, id, { runId: null, baseRunId: run.id, error: null, last });
    if (comparison?.verdict !== "worse") return;
    const { difference, interval, pValue, fixed, regressed } = comparison;
    await raiseAlert(tx, projectId, "schedule.worse", `On "${dataset}", ${last.text}`, {
      ...{ schedule: id, app, dataset, base: comparison.base, new: comparison.new },
      ...{ difference, interval, pValue, fixed, regressed },
    });
  });
}

/** The next time counts from now, so any number of missed ones make one run. */
async function start(context: JobContext, schedule: StoredSchedule): Promise<void> {
  const { db, operator } = context;
  const { runs } = runTables(db);
  const { id, projectId, app, dataset } = schedule;
  const nextAt = await timeAfter(schedule.when, new Date());
  // Named after its time, so that a run whose process died before it could be noted is found again.
  const batchId = hashOf([id, schedule.nextAt.getTime()]).slice(0, 16);
  try {
    const [begun] = await db
      .select({ id: runs.id })
      .from(runs)
      .where(and(eq(runs.projectId, projectId), eq(runs.batchId, batchId)));
    const request = { app, dataset, batchId, name: `${clip(app, 80)} (scheduled)`, cache: false };
    const run = begun ?? (await startServerRun(context, projectId, request));
    await db.tx((tx) => change(tx, id, { runId: run.id, nextAt }));
  } catch (error) {
    if (!(error instanceof UserError) || error.code === "unavailable") throw error;
    await noteFailure(db, schedule, operator.environment.mask(error.message), { nextAt });
  }
}

/** A schedule whose run has not ended starts no other. */
export async function keepSchedules(context: JobContext): Promise<void> {
  const { db, signal } = context;
  const { schedules } = liveTables(db);
  const isBusy = or(isNotNull(schedules.runId), lte(schedules.nextAt, new Date()));
  const faults: unknown[] = [];
  for (const schedule of await db.select().from(schedules).where(isBusy)) {
    if (signal.aborted) return;
    try {
      const run = await findRun(db, schedule.runId);
      if (schedule.runId === null) await start(context, schedule);
      else if (!run) await db.tx((tx) => change(tx, schedule.id, { runId: null }));
      else if (run.status !== "running") await conclude(db, schedule, run);
    } catch (error) {
      faults.push(error);
    }
  }
  if (faults.length > 0) throw faults[0];
}
