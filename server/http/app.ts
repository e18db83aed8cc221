import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import manifest from "../../package.json" with { type: "json" };
import { ERROR_STATUS, UserError } from "../../shared/errors.ts";
import { api } from "./api.ts";
import { dashboard } from "./dashboard.ts";
import { localOnly, ownSiteOnly, requestSizeLimit } from "./guards.ts";
import { sandboxed } from "./routes/attachments.ts";
import type { Env } from "./routing.ts";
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
};

export function createApp({ db, operator, jobs }: Env["Variables"]): Hono<Env> {
  const info = { title: "Thumbwheel", version: manifest.version };
  return new Hono<Env>()
    .use("/api/projects/:project/attachments/*", sandboxed)
    .use(TRACES_PATH, otlpErrors)
    .use(
      secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }),
      localOnly,
      requestSizeLimit,
      ownSiteOnly,
    )
    .use((c, next) => {
      c.set("db", db);
      c.set("operator", operator);
      c.set("jobs", jobs);
      return next();
    })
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
