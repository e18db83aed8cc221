import { and, eq, sql } from "drizzle-orm";
import { messageOf } from "../../../shared/errors.ts";
import type { LiveSettings, Spending } from "../../../shared/live/live.ts";
import type { Step } from "../../../shared/logs/step.ts";
import { calendarOf } from "../../analysis/trends/calendar.ts";
import { FatalCallError } from "../../base/calls.ts";
import { causeOf } from "../../db/outage.ts";
import type { Db, Reader, Tx } from "../../db/types.ts";
import { ModelClient, type ModelClientOptions } from "../../models/client.ts";
import type { ModelCall } from "../../models/types.ts";
import { liveSettingsOf } from "../settings.ts";
import { liveTables } from "../tables.ts";

export class OverBudget extends FatalCallError {}

export async function spentToday(db: Reader, projectId: number, settings: LiveSettings): Promise<Spending> {
  const { liveSpending: table } = liveTables(db);
  const day = calendarOf(settings.timeZone).dateAt(new Date());
  const [spent] = await db
    .select({ calls: table.calls, cost: table.cost, unpriced: table.unpriced })
    .from(table)
    .where(and(eq(table.projectId, projectId), eq(table.day, day)));
  return { day, calls: 0, cost: 0, unpriced: 0, ...spent };
}

async function spend(tx: Tx, projectId: number, day: string, change: Partial<Spending>): Promise<void> {
  const { liveSpending: table } = liveTables(tx);
  const { calls = 0, cost = 0, unpriced = 0 } = change;
  await tx
    .insert(table)
    .values({ projectId, day, calls, cost, unpriced })
    .onConflictDoUpdate({
      target: [table.projectId, table.day],
      set: {
        calls: sql`${table.calls} + ${calls}`,
        cost: sql`${table.cost} + ${cost}`,
        unpriced: sql`${table.unpriced} + ${unpriced}`,
      },
    });
}

/** Counts a call before it is made, so that neither another process nor a crash can overspend. Gives its day. */
async function reserveCall(tx: Tx, projectId: number): Promise<string> {
  await tx.lock(`live budget ${projectId}`);
  const settings = await liveSettingsOf(tx, projectId);
  const { day, calls, cost } = await spentToday(tx, projectId, settings);
  if (calls >= settings.dailyCalls || cost >= (settings.dailyCost ?? Number.POSITIVE_INFINITY))
    throw new OverBudget("Today's budget for judges is spent.");
  await spend(tx, projectId, day, { calls: 1 });
  return day;
}

/** Makes only the calls that a project's daily budget allows. */
export class BudgetedClient extends ModelClient {
  readonly #db: Db;
  readonly #projectId: number;

  constructor(db: Db, projectId: number, options: ModelClientOptions) {
    super(options);
    this.#db = db;
    this.#projectId = projectId;
  }

  override chat(...[chat, call]: Parameters<ModelClient["chat"]>): ReturnType<ModelClient["chat"]> {
    return this.#paying(call, (step) => super.chat(chat, { ...call, step }));
  }

  override embed(...[provider, request, call]: Parameters<ModelClient["embed"]>): Promise<Float32Array[]> {
    return this.#paying(call, (step) => super.embed(provider, request, { ...call, step }));
  }

  /** A fault of the database's must not be taken for the check's answer about a log. */
  #write<Value>(work: (tx: Tx) => Promise<Value>): Promise<Value> {
    return this.#db.tx(work).catch((error: unknown) => {
      throw error instanceof OverBudget ? error : new FatalCallError(messageOf(causeOf(error)));
    });
  }

  async #paying<Reply>(call: ModelCall, ask: (step: ModelCall["step"]) => Promise<Reply>): Promise<Reply> {
    const day = await this.#write((tx) => reserveCall(tx, this.#projectId));
    // An outage must not use up the day.
    let change: Partial<Spending> = { calls: -1 };
    try {
      return await ask((step: Step) => {
        if (!step.error) change = typeof step.cost === "number" ? { cost: step.cost } : { unpriced: 1 };
        call.step(step);
      });
    } finally {
      await this.#write((tx) => spend(tx, this.#projectId, day, change));
    }
  }
}
