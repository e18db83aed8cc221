import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { isReadForStrangers, UPLOAD_PATH } from "./paths.ts";

function limitOf(maxSize: number): MiddlewareHandler {
  const counting = bodyLimit({
    maxSize,
    onError() {
      throw new UserError(`The request is larger than the limit of ${maxSize / MB} MB.`, "too_large");
    },
  });
  // Node holds a body to its stated length, and opening it as a web stream costs more than relaying a call.
  return (c, next) => (Number(c.req.header("content-length")) <= maxSize ? next() : counting(c, next));
}

const generalLimit = limitOf(LIMITS.requestBytes);
const strangersLimit = limitOf(LIMITS.feedbackBytes);

export const strangersSizeLimit: MiddlewareHandler = (c, next) =>
  isReadForStrangers(c.req.path) ? strangersLimit(c, next) : next();

export const requestSizeLimit: MiddlewareHandler = (c, next) =>
  UPLOAD_PATH.test(c.req.path) || isReadForStrangers(c.req.path) ? next() : generalLimit(c, next);
