import type { Context } from "hono";
import { UserError } from "../../shared/errors.ts";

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
