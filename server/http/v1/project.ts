import type { Context } from "hono";
import { nameSchema } from "../../../shared/api.ts";
import { UserError } from "../../../shared/errors.ts";
import { DEFAULT_PROJECT } from "../../../shared/projects/project.ts";
import type { Env } from "../routing.ts";
import { decoded } from "./headers.ts";

/**
 * Paths under /v1 are OpenAI's and OpenTelemetry's, so they have no place for the project.
 * A header that disagrees with the key is refused before any route is reached.
 */
export function projectNameOf(c: Context<Env>): string {
  const { caller } = c.var;
  const given = c.req.header("x-thumbwheel-project");
  if (given === undefined) return caller.kind === "key" ? caller.key.project : DEFAULT_PROJECT;
  const name = nameSchema.safeParse(decoded(given));
  if (name.success) return name.data;
  throw new UserError(`x-thumbwheel-project cannot name a project: ${name.error.issues[0]?.message}.`);
}
