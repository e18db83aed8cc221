import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { cliRoutes } from "./cli/routes.ts";
import { sessionRoutes } from "./routes/access-session.ts";
import { userRoutes } from "./routes/access-users.ts";
import { apiToolRoutes } from "./routes/api-tools.ts";
import { appRoutes } from "./routes/apps.ts";
import { attachmentRoutes } from "./routes/attachments.ts";
import { auditRoutes } from "./routes/audit.ts";
import { calibrationRoutes } from "./routes/calibration.ts";
import { caseRoutes } from "./routes/cases.ts";
import { clientRunRoutes } from "./routes/client-runs.ts";
import { comparisonRoutes } from "./routes/comparisons.ts";
import { dataCareRoutes } from "./routes/data-care.ts";
import { datasetRoutes } from "./routes/datasets.ts";
import { feedbackRoutes } from "./routes/feedback.ts";
import { gatewayRoutes } from "./routes/gateway.ts";
import { gridRoutes } from "./routes/grid.ts";
import { importRoutes } from "./routes/imports.ts";
import { inboxRoutes } from "./routes/inbox.ts";
import { keyRoutes } from "./routes/keys.ts";
import { knowledgeRoutes } from "./routes/knowledge.ts";
import { labelRoutes } from "./routes/labels.ts";
import { liveRoutes } from "./routes/live.ts";
import { logRoutes } from "./routes/logs.ts";
import { memberRoutes } from "./routes/members.ts";
import { playgroundRoutes } from "./routes/playground.ts";
import { preferenceRoutes } from "./routes/preferences.ts";
import { projectRoutes } from "./routes/projects.ts";
import { promptRoutes } from "./routes/prompts.ts";
import { queueRoutes } from "./routes/queue.ts";
import { reviewRoutes } from "./routes/reviews.ts";
import { runRoutes } from "./routes/runs.ts";
import { serverRunRoutes } from "./routes/server-runs.ts";
import { themeRoutes } from "./routes/themes.ts";
import { trendRoutes } from "./routes/trends.ts";
import { replies, routes } from "./routing.ts";
import { traceRoutes } from "./v1/traces.ts";

export const api = routes()
  .openapi(
    createRoute({
      method: "get",
      path: "/api/health",
      summary: "Answers once the server is ready",
      responses: replies(z.object({ ok: z.literal(true) })),
    }),
    (c) => c.json({ ok: true as const }, 200),
  )
  .route("/", sessionRoutes)
  .route("/", userRoutes)
  .route("/", projectRoutes)
  .route("/", memberRoutes)
  .route("/", keyRoutes)
  .route("/", auditRoutes)
  .route("/", dataCareRoutes)
  .route("/", datasetRoutes)
  .route("/", caseRoutes)
  .route("/", importRoutes)
  .route("/", attachmentRoutes)
  .route("/", appRoutes)
  .route("/", playgroundRoutes)
  .route("/", knowledgeRoutes)
  .route("/", labelRoutes)
  .route("/", promptRoutes)
  .route("/", apiToolRoutes)
  .route("/", runRoutes)
  .route("/", clientRunRoutes)
  .route("/", cliRoutes)
  .route("/", serverRunRoutes)
  .route("/", gridRoutes)
  .route("/", comparisonRoutes)
  .route("/", calibrationRoutes)
  .route("/", trendRoutes)
  .route("/", logRoutes)
  .route("/", traceRoutes)
  .route("/", gatewayRoutes)
  .route("/", feedbackRoutes)
  .route("/", inboxRoutes)
  .route("/", liveRoutes)
  .route("/", themeRoutes)
  .route("/", queueRoutes)
  .route("/", preferenceRoutes)
  .route("/", reviewRoutes);

/** For a typed client: `hc<Api>(url)`. */
export type Api = typeof api;
