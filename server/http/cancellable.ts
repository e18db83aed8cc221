import type { Context } from "hono";
import { UserError } from "../../shared/errors.ts";
import type { Reader } from "../db/types.ts";
import type { Env } from "./routing.ts";

/** For a read that stops when its caller hangs up, which is no fault of the server's. */
export async function whileWanted<Value>(
  c: Context,
  read: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const { signal } = c.req.raw;
  try {
    return await read(signal);
  } catch (error) {
    throw signal.aborted ? new UserError("The request was cancelled.") : error;
  }
}

/** Reading this many results takes some tens of milliseconds. */
const FEW_RESULTS = 3000;

/** For a read of every result of these runs. Where they are many, it is kept from holding up other requests. */
export function readResults<Value>(
  c: Context<Env>,
  runs: { total: number }[],
  read: (db: Reader) => Promise<Value>,
): Promise<Value> {
  const { db } = c.var;
  const areFew = runs.reduce((results, { total }) => results + total, 0) <= FEW_RESULTS;
  return areFew ? read(db) : whileWanted(c, (signal) => read(db.cancellable(signal)));
}
