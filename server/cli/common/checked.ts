import type { z } from "zod";
import { UserError } from "../../../shared/errors.ts";

/** What the user typed, if it fits. `what` names it, as in `--project`. */
export function checked<Value>(what: string, schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  throw new UserError(`${what} cannot be used: ${result.error.issues[0]?.message}.`);
}
