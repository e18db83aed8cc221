import { logSchema } from "../../../shared/logs/log.ts";
import { feedbackOf, feedbackScores } from "../../feedback/feedback.ts";
import { getLog } from "../../logs/logs.ts";
import { reviewScores, standingsOf } from "../../review/standing.ts";
import { route } from "../route.ts";
import { projectOf } from "./common.ts";
import { logIngestRoutes } from "./logs-ingest.ts";
import { logListRoutes } from "./logs-list.ts";

export const logRoutes = [
  ...logIngestRoutes,
  ...logListRoutes,
  route(
    "GET P/logs/{log}",
    { id: "getLog", summary: "Get one whole log", reply: logSchema },
    async (c, { params }) => {
      const project = await projectOf(c);
      const { answerKey, ...log } = await getLog(c.var.db, project.id, params.log);
      const review = (await standingsOf(c.var.db, project.id, [{ logId: log.id, answerKey }])).get(log.id);
      const feedback = (await feedbackOf(c.var.db, project.id, [log.id])).get(log.id);
      const scores = [...log.scores, ...reviewScores(review), ...feedbackScores(feedback)];
      return { ...log, scores, review: review ?? null };
    },
  ),
];
