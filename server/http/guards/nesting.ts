import type { MiddlewareHandler } from "hono";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { isDeeperThan } from "../../../shared/values.ts";
import { FILE_PATH } from "./paths.ts";

/** The lists and objects of a request that may stand around a user's own value. */
const ENVELOPE = 10;
/** Up to here a body is parsed first, so that a batch loses only the item that is too deep. */
const DEEPEST_PARSED = 500_000;
const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

function tooDeep(): UserError {
  return new UserError(`The body is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
}

/** A schema takes a user's own JSON unread, and whatever walks it later would run out of stack. */
export function refuseDeepValue(body: unknown): void {
  if (isDeeperThan(body, LIMITS.jsonDepth + ENVELOPE)) throw tooDeep();
}

/** To parse JSON takes about 100 bytes for each level, so a request of brackets would take gigabytes. */
export function refuseDeepJson(bytes: Uint8Array): void {
  if (bytes.length <= DEEPEST_PARSED) return;
  let depth = 0;
  let inText = false;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) inText = !inText;
    else if (byte === BACKSLASH) at++;
    else if (inText) continue;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if ((byte === OPEN_LIST || byte === OPEN_OBJECT) && ++depth > DEEPEST_PARSED) throw tooDeep();
  }
}

export const nestingLimit: MiddlewareHandler = async ({ req }, next) => {
  const mayBeLong = req.header("transfer-encoding") || Number(req.header("content-length")) > DEEPEST_PARSED;
  if (mayBeLong && !FILE_PATH.test(req.path) && !req.header("content-type")?.includes("protobuf"))
    refuseDeepJson(new Uint8Array(await req.arrayBuffer()));
  return next();
};
