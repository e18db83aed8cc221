import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, messageOf, UserError } from "../../shared/errors.ts";
import type { Dialect } from "./kit.ts";

/** Of the network, then PostgreSQL's for a lost connection, a shutdown, too many clients, a standby and silence, then SQLite's. */
const OUTAGE_CODE =
  /^(ECONN\w+|EPIPE|ETIMEDOUT|E\w+UNREACH|ENOTFOUND|EAI_AGAIN|08...|57P0.|53300|25006|25P03|SQLITE_BUSY\w*)$/;
/** The driver gives these no code, but for the last: a stopped server's Unix socket is a missing file. */
const OUTAGE_MESSAGE =
  /is not queryable$|^(Connection terminated|timeout exceeded when|timeout expired|Query read timeout|connect ENOENT)/;

const FULL_CODE = /^(SQLITE_FULL|SQLITE_IOERR_SHMSIZE|53100|ENOSPC|EDQUOT)$/;

const PAUSE_MS = 250;

/** A failed query's own message holds its parameters, which may be private. Its cause says what went wrong. */
export function causeOf(error: unknown): unknown {
  return error instanceof Error && !(error instanceof UserError) ? (error.cause ?? error) : error;
}

/** Whether a query failed only because the database is away, or out of room, for now. */
export function isOutage(error: unknown): boolean {
  const cause = causeOf(error);
  const code = codeOf(cause) ?? "";
  return OUTAGE_CODE.test(code) || FULL_CODE.test(code) || OUTAGE_MESSAGE.test(messageOf(cause));
}

/** Words for a fault of the disk or the database server, which has nothing to do with what was asked. */
export function storageFault(error: unknown, dialect: Dialect): UserError | undefined {
  const code = codeOf(causeOf(error)) ?? "";
  const fault = (message: string): UserError => new UserError(message, "unavailable");
  if (FULL_CODE.test(code)) {
    const disk = code.startsWith("E") ? "The disk" : "The database's disk";
    return fault(`${disk} is full. What was stored before is safe. Make room, and try again.`);
  }
  // A quota or a limit on a file's size gives this too.
  if (code.startsWith("SQLITE_IOERR"))
    return fault("The database's file cannot be read or written. Check its disk and quota, and try again.");
  if (code.startsWith("SQLITE_BUSY")) return fault("The database is busy. Try again.");
  return dialect === "postgres" && isOutage(error)
    ? fault("PostgreSQL cannot be reached, or is too busy. Check that it is running, and try again.")
    : undefined;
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
