import { type Context, createContext, Script } from "node:vm";
import { isRecord } from "../../shared/values.ts";

const runWork = new Script("work()");
let context: Context | undefined;

/** Runs work that tries a user's pattern, and throws `tooSlow()` at the limit. Only `vm` can interrupt a match. */
export function withinTime<Value>(ms: number, work: () => Value, tooSlow: () => Error): Value {
  context ??= createContext();
  context.work = work;
  try {
    return runWork.runInContext(context, { timeout: ms });
  } catch (error) {
    // This error is made in the other context, so it is no instance of this one's Error.
    throw isRecord(error) && error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? tooSlow() : error;
  } finally {
    context.work = undefined;
  }
}
