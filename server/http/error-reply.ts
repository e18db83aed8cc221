import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { codeOf, ERROR_STATUS, TooSoon, UserError } from "../../shared/errors.ts";
import { tell } from "../base/output.ts";
import type { Dialect } from "../db/kit.ts";
import { causeOf, storageFault } from "../db/outage.ts";
import { routeOf } from "./operating/metrics.ts";
import { openAiError } from "./v1/errors.ts";

const STORAGE_RETRY_SECONDS = 5;
const QUIET_MS = 60_000;
const DISCARD_MS = 30_000;

/** A client that is still sending would otherwise meet a closed connection, and never learn to wait. */
async function discardBody(incoming: IncomingMessage): Promise<void> {
  if (incoming.complete) return;
  const rest = incoming.removeAllListeners("data").resume();
  await finished(rest, { signal: AbortSignal.timeout(DISCARD_MS) }).catch(() => {});
}

/** Turns any fault into the API's error. Those that are the server's own are also told to the operator. */
export function errorReplies(dialect: Dialect): (error: Error, c: Context) => Promise<Response> {
  const toldAt = new Map<string, number>();

  /** Such a fault meets every request, so it is told once a minute. */
  function tellSeldom(message: string, code: string | undefined): void {
    if (Date.now() - (toldAt.get(message) ?? 0) < QUIET_MS) return;
    toldAt.set(message, Date.now());
    tell("error", message, { code });
  }

  return async (error, c) => {
    const { incoming } = c.env as HttpBindings;
    const reply = (code: string, message: string, status: ContentfulStatusCode): Response =>
      c.json(
        c.req.path.startsWith("/v1/") ? openAiError(status, code, message) : { error: { code, message } },
        status,
      );
    if (error instanceof TooSoon) {
      c.header("retry-after", String(error.seconds));
      await discardBody(incoming);
    }
    if (error instanceof UserError) return reply(error.code, error.message, ERROR_STATUS[error.code]);
    if (error instanceof HTTPException && error.status < 500)
      return reply("invalid", error.message, error.status);
    if (incoming.destroyed && !incoming.complete) return reply("invalid", "The body was cut short.", 400);

    const fault = storageFault(error, dialect);
    if (fault) {
      tellSeldom(fault.message, codeOf(causeOf(error)));
      c.header("retry-after", String(STORAGE_RETRY_SECONDS));
      return reply(fault.code, fault.message, ERROR_STATUS[fault.code]);
    }
    const route = routeOf(c);
    tell("error", `${route} failed.`, { route, error });
    return reply("internal", "Something went wrong. The server's output has the cause.", 500);
  };
}
