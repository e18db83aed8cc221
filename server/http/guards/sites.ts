import type { Context, MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { UserError } from "../../../shared/errors.ts";
import { WIDGET_PATH } from "../../../shared/feedback/widget.ts";
import { FIRST_ACCOUNT } from "../../access/gate.ts";
import type { Env } from "../routing.ts";
import { bearsFeedbackToken } from "./feedback-token.ts";
import { FEEDBACK_PATH } from "./paths.ts";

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
  const needsSignIn = await c.get("gate").needsSignIn(!readsStorage);
  c.set("needsSignIn", needsSignIn);
  if (needsSignIn) return next();
  const host = c.req.header("host") ?? "";
  if (!isLoopback(host.replace(/:\d+$/, ""))) refuse(`The request is for another host, "${host}".`);
  if (FORWARDING.some((name) => c.req.header(name) !== undefined))
    refuse("The request came through a proxy.");
  return next();
};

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
  const gate = c.get("gate");
  const [host, origin] = [c.req.header("host"), c.req.header("origin")];
  // Anyone on the network could have served a page under the public name without TLS.
  const isPublicHost = gate.publicOrigin === `https://${host}`;
  const isForeign =
    origin === undefined
      ? c.req.method !== "GET" && /^(cross|same)-site$/.test(c.req.header("sec-fetch-site") ?? "")
      : origin !== gate.publicOrigin && (origin !== `http://${host}` || isPublicHost);
  if (!isForeign) return next();
  const cause = `The request comes from another site${origin ? `, "${origin}"` : ""}.`;
  if (!c.get("needsSignIn")) refuse(cause);
  throw new UserError(
    `${cause} If that is this server's own address, set it as its public_url.`,
    "forbidden",
  );
};
