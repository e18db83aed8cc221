import type { Context, MiddlewareHandler } from "hono";
import { z } from "zod";
import { nameSchema } from "../../../shared/api.ts";
import { UserError } from "../../../shared/errors.ts";
import { DEFAULT_PROJECT } from "../../../shared/projects/project.ts";
import { hasBeenHere, VIA_HEADER } from "../../base/loops.ts";
import type { PassedCall } from "../../capture/gateway/call-log.ts";
import type { Env } from "../routing.ts";

export const LOG_ID_HEADER = "x-thumbwheel-log-id";

const textUpTo = (longest: number) => z.string().max(longest, `it can have at most ${longest} characters`);

/** Paths under /v1 are OpenAI's and OpenTelemetry's, so they have no place for the project. */
export const projectHeaderSchema = z.object({
  "x-thumbwheel-project": nameSchema.optional().describe("Default: the key's project, or else `default`."),
});

export const callHeadersSchema = projectHeaderSchema.extend({
  "x-thumbwheel-app": nameSchema.optional().describe("The app that makes the call."),
  "x-thumbwheel-version": textUpTo(200).optional().describe("Its version: a number, or any text."),
  "x-thumbwheel-user": textUpTo(256).optional().describe("The end user."),
  "x-thumbwheel-conversation": textUpTo(256).optional().describe("The conversation."),
  "x-thumbwheel-provider": z.string().optional().describe("One of the server's providers."),
});

/** Clients allow only ASCII in a header, so other letters come percent-encoded. */
function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function headerOf(c: Context, name: keyof typeof callHeadersSchema.shape): string | undefined {
  const text = c.req.header(name);
  if (!text) return undefined;
  const { data, error } = callHeadersSchema.shape[name].safeParse(decoded(text));
  if (error) throw new UserError(`The header ${name} cannot be used: ${error.issues[0]?.message}.`);
  return data;
}

/** A header that disagrees with the key is refused before any route is reached. */
export function projectNameOf(c: Context<Env>): string {
  const caller = c.get("caller");
  return (
    headerOf(c, "x-thumbwheel-project") ?? (caller.kind === "key" ? caller.key.project : DEFAULT_PROJECT)
  );
}

export function callFieldsOf(c: Context): PassedCall["fields"] {
  return {
    userId: headerOf(c, "x-thumbwheel-user"),
    conversationId: headerOf(c, "x-thumbwheel-conversation"),
    app: headerOf(c, "x-thumbwheel-app"),
    version: headerOf(c, "x-thumbwheel-version"),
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
