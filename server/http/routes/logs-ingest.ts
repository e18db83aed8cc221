import { z } from "zod";
import { UserError } from "../../../shared/errors.ts";
import { formatCount } from "../../../shared/format.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { logBatchSchema, logReceiptSchema, newScoreSchema } from "../../../shared/logs/log-batch.ts";
import { isRecord } from "../../../shared/values.ts";
import { ingestLogs } from "../../logs/ingest.ts";
import { addScores } from "../../logs/scores.ts";
import { readJsonBatch } from "../body.ts";
import { route } from "../route.ts";
import { newNameOf, projectOf } from "./common.ts";

function batchOf(body: unknown): unknown[] {
  if (!isRecord(body) || !Array.isArray(body.logs)) {
    throw new UserError('Send the logs as a list: { "logs": [{ "input": "…", "output": "…" }] }.');
  }
  if (body.logs.length <= LIMITS.logsInRequest) return body.logs;
  throw new UserError(`A request can hold at most ${formatCount(LIMITS.logsInRequest)} logs.`, "too_large");
}

export const logIngestRoutes = [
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
    async (c, { params, body }) => addScores(c.var.db, (await projectOf(c)).id, params.log, body.scores),
  ),
];
