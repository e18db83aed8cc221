import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { cors } from "hono/cors";
import { UserError } from "../../shared/errors.ts";
import { WIDGET_PATH } from "../../shared/feedback/widget.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { FIRST_ACCOUNT } from "../access/gate.ts";
import type { Env } from "./routing.ts";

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
    `${cause} Without sign-in, Thumbwheel serves only its own pages on this machine. To turn sign-in on: ${FIRST_ACCOUNT}`,
    "forbidden",
  );
}

/**
 * With no sign-in, being on this machine is the only credential. A web page elsewhere could still reach the
 * server by pointing its own name here, and a proxy would let in anyone.
 */
export const localUnlessSignIn: MiddlewareHandler<Env> = async (c, next) => {
  const { path } = c.req;
  const readsStorage = path.startsWith("/api/") && path !== "/api/health";
  c.set("needsSignIn", await c.var.gate.needsSignIn(!readsStorage));
  if (c.var.needsSignIn) return next();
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

/** Such a call needs no other credentials, as its route checks the token. */
export async function bearsFeedbackToken(c: Context): Promise<boolean> {
  return (
    c.req.method === "POST" && FEEDBACK_PATH.test(c.req.path) && (await feedbackTokenOf(c)) !== undefined
  );
}

async function isOpenToOtherSites(c: Context): Promise<boolean> {
  const { method, path } = c.req;
  if (path === WIDGET_PATH) return method === "GET";
  // A preflight cannot bear the token. The call that follows it must.
  return method === "OPTIONS" ? FEEDBACK_PATH.test(path) : bearsFeedbackToken(c);
}

const anySite = cors({
  allowMethods: ["POST"],
  allowHeaders: ["authorization", "content-type"],
  maxAge: 7200,
});

/** Keeps out pages of other sites, which could call through the user's browser. It may read the body. */
export const ownSiteOnly: MiddlewareHandler<Env> = async (c, next) => {
  if (await isOpenToOtherSites(c)) return anySite(c, next);
  const { gate, needsSignIn } = c.var;
  const [host, origin] = [c.req.header("host"), c.req.header("origin")];
  // Anyone on the network could have served a page under the public name without TLS.
  const isPublicHost = gate.publicOrigin === `https://${host}`;
  const isForeign =
    origin === undefined
      ? c.req.method !== "GET" && /^(cross|same)-site$/.test(c.req.header("sec-fetch-site") ?? "")
      : origin !== gate.publicOrigin && (origin !== `http://${host}` || isPublicHost);
  if (!isForeign) return next();
  const cause = `The request comes from another site${origin ? `, "${origin}"` : ""}.`;
  if (!needsSignIn) refuse(cause);
  throw new UserError(
    `${cause} If that is this server's own address, set it as its public_url.`,
    "forbidden",
  );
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
const strangersLimit = limitOf(LIMITS.feedbackBytes);

const SIGN_IN_PATH = /^\/api\/(session|invitations)(\/|$)/;
/** A file of cases streams to disk, under the larger limit of an import. */
export const UPLOAD_PATH = /^\/api\/projects\/[^/]+\/(uploads|cli\/uploads\/[^/]+)$/;

export const isReadForStrangers = (path: string): boolean =>
  FEEDBACK_PATH.test(path) || SIGN_IN_PATH.test(path);

/** For the bodies that are read before the caller is known. */
export const strangersSizeLimit: MiddlewareHandler = (c, next) =>
  isReadForStrangers(c.req.path) ? strangersLimit(c, next) : next();

export const requestSizeLimit: MiddlewareHandler = (c, next) => {
  const { path } = c.req;
  const isApi = path.startsWith("/api/") || path.startsWith("/v1/");
  return isApi && !UPLOAD_PATH.test(path) && !isReadForStrangers(path) ? generalLimit(c, next) : next();
};
