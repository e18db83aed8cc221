import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { cors } from "hono/cors";
import { UserError } from "../../shared/errors.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { WIDGET_PATH } from "../../shared/widget.ts";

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

function refuse(cause: string): never {
  throw new UserError(
    `${cause} Without sign-in, Thumbwheel serves only its own pages on this machine.`,
    "forbidden",
  );
}

/**
 * With no sign-in, being on this machine is the only credential. A web page elsewhere could still reach the
 * server by pointing its own name here, and a proxy would let in anyone.
 */
export const localOnly: MiddlewareHandler = (c, next) => {
  const host = c.req.header("host") ?? "";
  if (!isLoopback(host.replace(/:\d+$/, ""))) refuse(`The request is for another host, "${host}".`);
  if (FORWARDING.some((name) => c.req.header(name) !== undefined))
    refuse("The request came through a proxy.");
  return next();
};

const FEEDBACK_PATH = /^\/api\/projects\/[^/]+\/feedback$/;

/** The token that a call bears, checked or not. A key in the same header has no dots. */
export async function feedbackTokenOf(c: Context): Promise<string | undefined> {
  const bearer = c.req.header("authorization")?.match(/^Bearer +([\w-]+\.[\w-]+\.[\w-]+)$/i)?.[1];
  if (bearer) return bearer;
  const body: { token?: unknown } | null = await c.req.json().catch(() => null);
  return typeof body?.token === "string" ? body.token : undefined;
}

async function isOpenToOtherSites(c: Context): Promise<boolean> {
  const { method, path } = c.req;
  if (path === WIDGET_PATH) return method === "GET";
  if (!FEEDBACK_PATH.test(path)) return false;
  // A preflight cannot bear the token. The call that follows it must, and its route checks the token.
  return method === "OPTIONS" || (method === "POST" && (await feedbackTokenOf(c)) !== undefined);
}

const anySite = cors({
  allowMethods: ["POST"],
  allowHeaders: ["authorization", "content-type"],
  maxAge: 7200,
});

/** Keeps out pages of other sites, which could call through the user's browser. It may read the body. */
export const ownSiteOnly: MiddlewareHandler = async (c, next) => {
  if (await isOpenToOtherSites(c)) return anySite(c, next);
  const [host, origin] = [c.req.header("host"), c.req.header("origin")];
  if (origin !== undefined && origin !== `http://${host}`)
    refuse(`The request comes from another site, "${origin}".`);
  return next();
};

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
const feedbackLimit = limitOf(LIMITS.feedbackBytes);

/** A file of cases streams to disk, under the larger limit of an import. */
const UPLOAD_PATH = /^\/api\/projects\/[^/]+\/imports$/;

export const requestSizeLimit: MiddlewareHandler = (c, next) => {
  if (UPLOAD_PATH.test(c.req.path)) return next();
  return (FEEDBACK_PATH.test(c.req.path) ? feedbackLimit : generalLimit)(c, next);
};
