import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { UserError } from "../../shared/errors.ts";
import { LIMITS, MB } from "../../shared/limits.ts";

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);
}

const FORWARDING = [
  "forwarded",
  "x-forwarded-for",
  "x-forwarded-host",
  "x-forwarded-proto",
  "x-real-ip",
  "via",
];

/**
 * With no sign-in, being on this machine is the only credential. A web page elsewhere could still reach the
 * server through the user's browser, directly or by pointing its own name here, and a proxy would let in anyone.
 */
export const localOnly: MiddlewareHandler = (c, next) => {
  const { host = "", origin } = c.req.header();
  const refuse = (cause: string): never => {
    throw new UserError(
      `${cause} Without sign-in, Thumbwheel serves only its own pages on this machine.`,
      "forbidden",
    );
  };
  if (!isLoopback(host.replace(/:\d+$/, ""))) refuse(`The request is for another host, "${host}".`);
  if (origin !== undefined && origin !== `http://${host}`)
    refuse(`The request comes from another site, "${origin}".`);
  if (FORWARDING.some((name) => c.req.header(name) !== undefined))
    refuse("The request came through a proxy.");
  return next();
};

const generalLimit = bodyLimit({
  maxSize: LIMITS.requestBytes,
  onError() {
    throw new UserError(
      `The request is larger than the limit of ${LIMITS.requestBytes / MB} MB.`,
      "too_large",
    );
  },
});

/** A file of cases streams to disk, under the larger limit of an import. */
const UPLOAD_PATH = /^\/api\/projects\/[^/]+\/imports$/;

export const requestSizeLimit: MiddlewareHandler = (c, next) =>
  UPLOAD_PATH.test(c.req.path) ? next() : generalLimit(c, next);
