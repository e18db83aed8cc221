import type { Context, MiddlewareHandler } from "hono";
import { z } from "zod";
import { nameSchema } from "../../../shared/api.ts";
import { UserError } from "../../../shared/errors.ts";
import { hasBeenHere, VIA_HEADER } from "../../base/loops.ts";

/** What a caller's headers say about its call, under the names that a log has for them. */
export interface Caller {
  userId?: string;
  conversationId?: string;
  app?: string;
  version?: string;
}

const textUpTo = (longest: number) => z.string().max(longest, `it can have at most ${longest} characters`);
const idSchema = textUpTo(256);
const versionSchema = textUpTo(200);

/** Clients allow only ASCII in a header, so other letters come percent-encoded. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function headerOf(c: Context, name: string, schema: z.ZodType<string>): string | undefined {
  const text = c.req.header(name);
  if (!text) return undefined;
  const result = schema.safeParse(decoded(text));
  if (result.success) return result.data;
  throw new UserError(`The header ${name} cannot be used: ${result.error.issues[0]?.message}.`);
}

export function callerOf(c: Context): Caller {
  return {
    userId: headerOf(c, "x-thumbwheel-user", idSchema),
    conversationId: headerOf(c, "x-thumbwheel-conversation", idSchema),
    app: headerOf(c, "x-thumbwheel-app", nameSchema),
    version: headerOf(c, "x-thumbwheel-version", versionSchema),
  };
}

/** Refuses a call that this server sent itself. */
export const refuseLoops: MiddlewareHandler = (c, next) => {
  if (!hasBeenHere(c.req.header(VIA_HEADER))) return next();
  throw new UserError(
    "This call has looped back to the Thumbwheel server that sent it. Where that server runs, " +
      "OPENAI_BASE_URL and each provider's base_url must name a model server, not Thumbwheel itself.",
  );
};
