import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, messageOf, UserError } from "../../shared/errors.ts";

/** Of the network, then PostgreSQL's for a lost connection, a shutdown, too many clients, a standby and silence, then SQLite's. */
const OUTAGE_CODE =
  /^(ECONN\w+|EPIPE|ETIMEDOUT|E\w+UNREACH|ENOTFOUND|EAI_AGAIN|08...|57P0.|53300|25006|25P03|SQLITE_BUSY\w*)$/;
/** The driver gives these no code. */
const OUTAGE_MESSAGE = /^(Connection terminated|timeout exceeded when trying to connect)|is not queryable$/;

const PAUSE_MS = 250;

/** A failed query's own message holds its parameters, which may be private. Its cause says what went wrong. */
export function causeOf(error: unknown): unknown {
  return error instanceof Error && !(error instanceof UserError) ? (error.cause ?? error) : error;
}

/** Whether a query failed only because the database is away for now. */
export function isOutage(error: unknown): boolean {
  const cause = causeOf(error);
  return OUTAGE_CODE.test(codeOf(cause) ?? "") || OUTAGE_MESSAGE.test(messageOf(cause));
}

/** Tries until the database is back. `work` must be safe to repeat, as a commit's reply can be lost. */
export async function despiteOutage<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error)) throw error;
      signal.throwIfAborted();
      await sleep(PAUSE_MS);
    }
  }
}
