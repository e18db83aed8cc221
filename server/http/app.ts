import { type Context, Hono, type MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import manifest from "../../package.json" with { type: "json" };
import { UserError } from "../../shared/errors.ts";
import { api } from "./api.ts";
import { authorise, noteProject } from "./authorise.ts";
import { dashboard } from "./dashboard.ts";
import { withAccess } from "./documented-access.ts";
import { errorReplies } from "./error-reply.ts";
import { localUnlessSignIn, ownSiteOnly, requestSizeLimit, strangersSizeLimit } from "./guards.ts";
import { nestingLimit } from "./nesting.ts";
import { Load } from "./operating/load.ts";
import type { Metrics } from "./operating/metrics.ts";
import { sandboxed } from "./routes/attachments.ts";
import type { Env, Services } from "./routing.ts";
import { chatRoutes } from "./v1/chat.ts";
import { gateway } from "./v1/gateway.ts";
import { refuseLoops } from "./v1/headers.ts";
import { modelRoutes } from "./v1/models.ts";
import { otlpErrors, TRACES_PATH } from "./v1/traces.ts";
import { hintForAddress } from "./v1/wrong-address.ts";
import { widget } from "./widget.ts";

// Answers are untrusted, so the page may load nothing from elsewhere even if one slips past the renderer.
const contentSecurityPolicy = {
  defaultSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", "data:", "blob:"],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  frameAncestors: ["'none'"],
  formAction: ["'self'"],
};

/** Replies hold private chats, which no proxy or shared computer should keep. */
const uncached: MiddlewareHandler = (c, next) => {
  c.header("cache-control", "no-store");
  return next();
};

export function createApp({ db, operator, jobs, gate }: Services, metrics: Metrics): Hono<Env> {
  const info = { title: "Thumbwheel", version: manifest.version };
  const errorReply = errorReplies(db.dialect);
  const noSuchRoute = (c: Context): Promise<Response> => {
    const message = `There is no ${c.req.method} ${c.req.path}. ${hintForAddress(c.req.path)}`;
    return errorReply(new UserError(message, "not_found"), c);
  };
  const load = new Load();
  metrics.watchLoad(load);
  return new Hono<Env>()
    .use(metrics.countRequests())
    .use("/api/projects/:project/attachments/*", sandboxed)
    .use(TRACES_PATH, otlpErrors)
    .use(
      secureHeaders({
        contentSecurityPolicy,
        strictTransportSecurity: gate.isSecure && "max-age=31536000",
        xFrameOptions: "DENY",
        permissionsPolicy: { camera: [], microphone: [], geolocation: [] },
      }),
    )
    .use((c, next) => {
      c.set("db", db);
      c.set("operator", operator);
      c.set("jobs", jobs);
      c.set("gate", gate);
      return next();
    })
    .use(localUnlessSignIn, load.admitStrangers, strangersSizeLimit, ownSiteOnly)
    .use("/api/projects/:project/*", noteProject)
    .use("/api/*", uncached, authorise)
    .use("/v1/*", authorise)
    .use(load.admitCallers, requestSizeLimit)
    .use("/api/*", nestingLimit)
    .use("/v1/*", refuseLoops, nestingLimit)
    .route("/", api)
    .route("/", chatRoutes)
    .route("/", modelRoutes)
    .route("/", gateway)
    .get("/api/openapi.json", (c) => c.json(withAccess(api.getOpenAPI31Document({ openapi: "3.1.0", info }))))
    .all("/api/*", noSuchRoute)
    .all("/v1/*", noSuchRoute)
    .get("/metrics", (c) => metrics.reply(c, { needsToken: c.var.needsSignIn }))
    .route("/", widget)
    .route("/", dashboard())
    .notFound(noSuchRoute)
    .onError(errorReply);
}
