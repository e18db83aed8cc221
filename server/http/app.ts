import { type Context, Hono, type MiddlewareHandler } from "hono";
import { getPath } from "hono/utils/url";
import { UserError } from "../../shared/errors.ts";
import { sharedBriefly } from "../capture/gateway/shared-reads.ts";
import { api } from "./api.ts";
import { dashboard } from "./dashboard.ts";
import { errorReplies } from "./error-reply.ts";
import { authorise, noteProject } from "./guards/authorise.ts";
import { Load } from "./guards/load.ts";
import { nestingLimit } from "./guards/nesting.ts";
import { forBrowsers, uncached } from "./guards/reply-headers.ts";
import { localUnlessSignIn, ownSiteOnly } from "./guards/sites.ts";
import { requestSizeLimit, strangersSizeLimit } from "./guards/sizes.ts";
import { openApiDocument } from "./openapi.ts";
import type { Metrics } from "./operating/metrics.ts";
import { sandboxed } from "./routes/attachments.ts";
import type { Env, Services } from "./routing.ts";
import { refuseLoops } from "./v1/headers.ts";
import { v1 } from "./v1/routes.ts";
import { otlpErrors } from "./v1/traces.ts";
import { hintForAddress } from "./v1/wrong-address.ts";
import { widget } from "./widget.ts";

function providing({ db, operator, jobs, gate, gateway }: Services): MiddlewareHandler<Env> {
  return (c, next) => {
    c.set("db", db);
    c.set("operator", operator);
    c.set("jobs", jobs);
    c.set("gate", gate);
    c.set("gateway", gateway);
    return next();
  };
}

/** All that a request passes, in order. */
export function createApp(services: Services, metrics: Metrics): Hono<Env>["fetch"] {
  const errorReply = errorReplies(services.db.dialect);
  const noSuchRoute = (c: Context): Promise<Response> => {
    const message = `There is no ${c.req.method} ${c.req.path}. ${hintForAddress(c.req.path)}`;
    return errorReply(new UserError(message, "not_found"), c);
  };
  const load = new Load();
  metrics.watchLoad(load);
  const counting = metrics.countRequests();
  const forKnownCallers = [authorise, load.admitCallers, requestSizeLimit, nestingLimit];

  const site = new Hono<Env>()
    .use(counting, providing(services))
    .use("/api/projects/:project/attachments/*", sandboxed)
    .use(forBrowsers(services.gate), localUnlessSignIn, load.admitStrangers, strangersSizeLimit, ownSiteOnly)
    .use("/api/projects/:project/*", noteProject)
    .use("/api/*", uncached, ...forKnownCallers)
    .route("/", api)
    .get("/api/openapi.json", (c) => c.json(openApiDocument()))
    .all("/api/*", noSuchRoute)
    .get("/metrics", (c) => metrics.reply(c, { needsToken: c.var.needsSignIn }))
    .route("/", widget)
    .route("/", dashboard())
    .notFound(noSuchRoute)
    .onError(errorReply);

  // Apart, as an app waits for each of its model calls, and needs nothing of what protects a browser. Here and in
  // the guards `c.get` is used, since `c.var` copies every variable.
  const gate = { ...services.gate, needsSignIn: sharedBriefly(services.gate.needsSignIn) };
  const forApps = new Hono<Env>()
    .use(counting, providing({ ...services, gate }))
    .use("/v1/traces", otlpErrors)
    .use(localUnlessSignIn, ownSiteOnly, ...forKnownCallers, refuseLoops)
    .route("/", v1)
    .notFound(noSuchRoute)
    .onError(errorReply);

  return (request, env) => (getPath(request).startsWith("/v1/") ? forApps : site).fetch(request, env);
}
