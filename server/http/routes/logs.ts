import { z } from "zod";
import { UserError } from "../../../shared/errors.ts";
import { formatCount } from "../../../shared/format.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { gatewayStatusSchema } from "../../../shared/logs/gateway.ts";
import { logSchema } from "../../../shared/logs/log.ts";
import { logBatchSchema, logReceiptSchema, newScoreSchema } from "../../../shared/logs/log-batch.ts";
import { isRecord } from "../../../shared/values.ts";
import { feedbackOf, feedbackScores } from "../../feedback/feedback.ts";
import { ingestLogs } from "../../logs/ingest/batch.ts";
import { getLog } from "../../logs/logs.ts";
import { addScores } from "../../logs/scores.ts";
import { reviewScores, standingsOf } from "../../review/standing.ts";
import { readJsonBatch } from "../body.ts";
import { route } from "../route.ts";
import { newNameOf, projectOfLogs } from "./common.ts";

function batchOf(body: unknown): unknown[] {
  if (!isRecord(body) || !Array.isArray(body.logs)) {
    throw new UserError('Send the logs as a list: { "logs": [{ "input": "…", "output": "…" }] }.');
  }
  if (body.logs.length <= LIMITS.logsInRequest) return body.logs;
  throw new UserError(`A request can hold at most ${formatCount(LIMITS.logsInRequest)} logs.`, "too_large");
}

export const logRoutes = [
  route(
    "POST P/logs",
    {
      id: "createLogs",
      summary:
        "Store logs from production. Answers once they are on disk, and is safe to retry with the same ids",
      body: logBatchSchema,
      // One bad log must not cost the whole batch.
      isUnchecked: true,
      reply: logReceiptSchema,
    },
    async (c) => {
      const project = newNameOf(c, "project");
      const { body, size } = await readJsonBatch(c.req);
      return ingestLogs(c.var.db, project, batchOf(body), size);
    },
  ),
  route(
    "POST P/logs/{log}/scores",
    {
      id: "createScores",
      summary: "Add scores to a stored log. The latest of each name stands",
      body: z.object({ scores: z.array(newScoreSchema).max(1000) }),
    },
    async (c, { params, body }) =>
      addScores(c.var.db, (await projectOfLogs(c, [params.log])).id, params.log, body.scores),
  ),
  route(
    "GET P/logs/{log}",
    { id: "getLog", summary: "Get one whole log", reply: logSchema },
    async (c, { params }) => {
      const project = await projectOfLogs(c, [params.log]);
      const { answerKey, ...log } = await getLog(c.var.db, project.id, params.log);
      const review = (await standingsOf(c.var.db, project.id, [{ logId: log.id, answerKey }])).get(log.id);
      const feedback = (await feedbackOf(c.var.db, project.id, [log.id])).get(log.id);
      const scores = [...log.scores, ...reviewScores(review), ...feedbackScores(feedback)];
      return { ...log, scores, review: review ?? null };
    },
  ),
  route(
    "GET P/gateway",
    {
      id: "getGatewayStatus",
      summary: "Get whether this server is storing the gateway's logs, of all projects",
      reply: gatewayStatusSchema,
    },
    // It asks nothing of the database, which may be what is broken.
    (c) => c.var.gateway.backlog.status,
  ),
];
