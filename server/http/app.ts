import { type Context, Hono, type MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import manifest from "../../package.json" with { type: "json" };
import { ERROR_STATUS, UserError } from "../../shared/errors.ts";
import { TooSoon } from "../access/attempts.ts";
import { api } from "./api.ts";
import { authorise, noteProject } from "./authorise.ts";
import { dashboard } from "./dashboard.ts";
import { localUnlessSignIn, ownSiteOnly, requestSizeLimit, strangersSizeLimit } from "./guards.ts";
import { sandboxed } from "./routes/attachments.ts";
import type { Env, Services } from "./routing.ts";
import { chatRoutes } from "./v1/chat.ts";
import { openAiErrorFields } from "./v1/errors.ts";
import { gateway } from "./v1/gateway.ts";
import { refuseLoops } from "./v1/headers.ts";
import { modelRoutes } from "./v1/models.ts";
import { otlpErrors, TRACES_PATH } from "./v1/traces.ts";
import { widget } from "./widget.ts";

function errorReply(error: Error, c: Context): Response {
  const reply = (code: string, message: string, status: ContentfulStatusCode): Response =>
    c.json(
      { error: { code, message, ...(c.req.path.startsWith("/v1/") && openAiErrorFields(status)) } },
      status,
    );
  if (error instanceof TooSoon) c.header("retry-after", String(error.seconds));
  if (error instanceof UserError) return reply(error.code, error.message, ERROR_STATUS[error.code]);
  if (error instanceof HTTPException && error.status < 500)
    return reply("invalid", error.message, error.status);
  console.error(`${c.req.method} ${c.req.path} failed:`, error.cause ?? error);
  return reply("internal", "Something went wrong. The server's output has the cause.", 500);
}

function noSuchRoute(c: Context): Response {
  const message = `There is no ${c.req.method} ${c.req.path}. /api/openapi.json lists the routes.`;
  return errorReply(new UserError(message, "not_found"), c);
}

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

export function createApp({ db, operator, jobs, gate }: Services): Hono<Env> {
  const info = { title: "Thumbwheel", version: manifest.version };
  return new Hono<Env>()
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
    .use(localUnlessSignIn, strangersSizeLimit, ownSiteOnly)
    .use("/api/projects/:project/*", noteProject)
    .use("/api/*", uncached, authorise)
    .use("/v1/*", authorise)
    .use(requestSizeLimit)
    .use("/v1/*", refuseLoops)
    .route("/", api)
    .route("/", chatRoutes)
    .route("/", modelRoutes)
    .route("/", gateway)
    .get("/api/openapi.json", (c) => c.json(api.getOpenAPI31Document({ openapi: "3.1.0", info })))
    .all("/api/*", noSuchRoute)
    .all("/v1/*", noSuchRoute)
    .route("/", widget)
    .route("/", dashboard())
    .notFound(noSuchRoute)
    .onError(errorReply);
}
