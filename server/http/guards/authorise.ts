import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import { matchedRoutes } from "hono/route";
import { UserError } from "../../../shared/errors.ts";
import { actorOf, type Caller, isAdministrator, requirePermission } from "../../access/callers.ts";
import { rolesOf } from "../../access/members.ts";
import { sessionCookieName, userOfSession } from "../../access/sign-in/sessions.ts";
import { actingAs } from "../../projects/actor.ts";
import { type Need, POLICY } from "../policy.ts";
import type { Env } from "../routing.ts";
import { projectNameOf } from "../v1/headers.ts";
import { bearsFeedbackToken } from "./feedback-token.ts";

const NEW_KEY = "thumbwheel keys create --project NAME --scope SCOPE";

export function sessionCookieOf(c: Context<Env>): string | undefined {
  return getCookie(c, sessionCookieName(c.var.gate.isSecure));
}

/** A client can write anything in X-Forwarded-For, so only what the operator's own proxies added counts. */
export function addressOf(c: Context<Env>): string {
  const hops = (c.req.header("x-forwarded-for")?.split(",") ?? []).map((hop) => hop.trim());
  let address = (c.env as HttpBindings).incoming.socket.remoteAddress ?? "";
  while (hops.length > 0 && c.var.gate.isProxy(address)) address = hops.pop() ?? "";
  return address;
}

/** The address for links that people will open. */
export function originOf(c: Context<Env>): string {
  return c.var.gate.publicOrigin ?? new URL(c.req.url).origin;
}

async function callerOf(c: Context<Env>): Promise<Caller> {
  const stranger = (refusal: string): Caller => ({ kind: "stranger", refusal });
  const isV1 = c.req.path.startsWith("/v1/");
  const bearer = c.req.header("authorization")?.match(/^Bearer +(.+)$/i)?.[1];
  const key = bearer === undefined ? undefined : await c.get("gate").findKey(bearer, isV1);
  if (key) return key.revokedAt ? stranger(`The key ${key.id} has been revoked.`) : { kind: "key", key };
  // OpenAI's clients must send some key.
  if (!c.get("needsSignIn")) return { kind: "local" };
  if (bearer !== undefined) return stranger(`This is not a key of this server. To make one: ${NEW_KEY}`);
  if (isV1) return stranger(`Send a key as "Authorization: Bearer KEY". To make one: ${NEW_KEY}`);
  const { db } = c.var;
  const cookie = sessionCookieOf(c);
  const user = cookie && (await userOfSession(db, cookie));
  if (user) return { kind: "user", user, roles: await rolesOf(db, user.id) };
  return stranger('Sign in, or send a key as "Authorization: Bearer KEY".');
}

function requireNeed(c: Context<Env>, need: Need | undefined): void {
  const caller = c.get("caller");
  if (need === "nothing") return;
  if (caller.kind === "stranger") {
    c.header("www-authenticate", "Bearer");
    throw new UserError(caller.refusal, "unauthorized");
  }
  if (need === "credentials") return;
  if (need === undefined)
    throw new UserError(
      "This route has no line in server/http/policy.ts, so nobody may call it.",
      "forbidden",
    );
  if (need === "account") {
    if (caller.kind !== "user") throw new UserError("This needs an account that is signed in.", "forbidden");
  } else if (need === "administrator") {
    if (!isAdministrator(caller))
      throw new UserError("Only a server administrator can do this.", "forbidden");
  } else if (caller.kind !== "local") {
    requirePermission(caller, c.get("projectInPath") ?? projectNameOf(c), need);
  }
}

/** Read by the router itself, so that the project that is checked is the one that the route gets. */
export const noteProject: MiddlewareHandler<Env> = (c, next) => {
  c.set("projectInPath", c.req.param("project"));
  return next();
};

/** Holds every call to the policy of the route that will answer it. */
export const authorise: MiddlewareHandler<Env> = async (c, next) => {
  if (c.req.path === "/api/health") return next();
  if (await bearsFeedbackToken(c)) {
    c.set("caller", { kind: "stranger", refusal: "A feedback token can give only feedback." });
    return next();
  }
  c.set("caller", await callerOf(c));
  const route = matchedRoutes(c).find(({ method, path }) => method !== "ALL" && /^\/(api|v1)\//.test(path));
  const need = route ? POLICY.get(`${route.method} ${route.path}`) : "credentials";
  requireNeed(c, need);
  // What is sent in bulk is signed by no one, and tracking who acts slows every promise of the process.
  return need === "send" || c.req.method === "GET" ? next() : actingAs(actorOf(c.var.caller), next);
};
