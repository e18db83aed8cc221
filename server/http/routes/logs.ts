import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { logSchema } from "../../../shared/logs/log.ts";
import { feedbackOf, feedbackScores } from "../../feedback/feedback.ts";
import { getLog } from "../../logs/logs.ts";
import { reviewScores, standingsOf } from "../../review/standing.ts";
import { P, projectOf, projectParams, replies, routes } from "../routing.ts";
import { logIngestRoutes } from "./logs-ingest.ts";
import { logListRoutes } from "./logs-list.ts";

export const logRoutes = routes()
  .route("/", logIngestRoutes)
  .route("/", logListRoutes)
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/logs/{log}`,
      summary: "Get one whole log",
      request: { params: projectParams.extend({ log: z.string() }) },
      responses: replies(logSchema),
    }),
    async (c) => {
      const project = await projectOf(c);
      const { answerKey, ...log } = await getLog(c.var.db, project.id, c.req.valid("param").log);
      const review = (await standingsOf(c.var.db, project.id, [{ logId: log.id, answerKey }])).get(log.id);
      const feedback = (await feedbackOf(c.var.db, project.id, [log.id])).get(log.id);
      const scores = [...log.scores, ...reviewScores(review), ...feedbackScores(feedback)];
      return c.json({ ...log, scores, review: review ?? null }, 200);
    },
  );
