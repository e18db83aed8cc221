import type { Hono } from "hono";
import { z } from "zod";
import { cliRoutes } from "./cli/routes.ts";
import { type Route, route, type SchemaOf, serve } from "./route.ts";
import { apiToolRoutes } from "./routes/api-tools.ts";
import { appRoutes } from "./routes/apps.ts";
import { attachmentRoutes } from "./routes/attachments.ts";
import { auditRoutes } from "./routes/audit.ts";
import { calibrationRoutes } from "./routes/calibration.ts";
import { caseRoutes } from "./routes/cases.ts";
import { clientRunRoutes } from "./routes/client-runs.ts";
import { comparisonRoutes } from "./routes/comparisons.ts";
import { datasetRoutes } from "./routes/datasets.ts";
import { feedbackRoutes } from "./routes/feedback.ts";
import { gridRoutes } from "./routes/grid.ts";
import { inboxRoutes } from "./routes/inbox.ts";
import { keyRoutes } from "./routes/keys.ts";
import { knowledgeRoutes } from "./routes/knowledge.ts";
import { labelRoutes } from "./routes/labels.ts";
import { liveRoutes } from "./routes/live.ts";
import { logListRoutes } from "./routes/log-lists.ts";
import { logRoutes } from "./routes/logs.ts";
import { memberRoutes } from "./routes/members.ts";
import { playgroundRoutes } from "./routes/playground.ts";
import { preferenceRoutes } from "./routes/preferences.ts";
import { projectRoutes } from "./routes/projects.ts";
import { queueRoutes } from "./routes/queue.ts";
import { reviewRoutes } from "./routes/reviews.ts";
import { runRoutes } from "./routes/runs.ts";
import { sessionRoutes } from "./routes/session.ts";
import { themeRoutes } from "./routes/themes.ts";
import { trendRoutes } from "./routes/trends.ts";
import { upkeepRoutes } from "./routes/upkeep.ts";
import { uploadRoutes } from "./routes/uploads.ts";
import { userRoutes } from "./routes/users.ts";
import { type Env, routes } from "./routing.ts";

const health = route(
  "GET /api/health",
  { id: "getHealth", summary: "Answer once the server is ready", reply: z.object({ ok: z.literal(true) }) },
  () => ({ ok: true as const }),
);

/** By their tag in the OpenAPI document. */
const ROUTES = {
  server: [health],
  access: [...sessionRoutes, ...userRoutes, ...memberRoutes, ...keyRoutes, ...auditRoutes],
  projects: [...projectRoutes, ...upkeepRoutes],
  datasets: [...datasetRoutes, ...caseRoutes, ...uploadRoutes, ...attachmentRoutes],
  apps: [...appRoutes, ...playgroundRoutes, ...knowledgeRoutes, ...apiToolRoutes, ...labelRoutes],
  runs: [...runRoutes, ...clientRunRoutes],
  analysis: [...gridRoutes, ...comparisonRoutes, ...calibrationRoutes, ...trendRoutes],
  logs: [...logRoutes, ...logListRoutes],
  feedback: [...feedbackRoutes, ...inboxRoutes, ...themeRoutes],
  reviews: [...queueRoutes, ...preferenceRoutes, ...reviewRoutes],
  live: [...liveRoutes],
};

export const api = routes();
for (const [tag, group] of Object.entries<Route[]>({ ...ROUTES, cli: cliRoutes }))
  for (const one of group) serve(api, one, tag);

/** For a typed client: `hc<Api>(url)`. */
export type Api = Hono<Env, SchemaOf<(typeof ROUTES)[keyof typeof ROUTES][number]>>;
