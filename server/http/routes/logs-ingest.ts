import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { nameSchema } from "../../../shared/api.ts";
import { UserError } from "../../../shared/errors.ts";
import { formatCount } from "../../../shared/format.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { logBatchSchema, logReceiptSchema, newScoreSchema } from "../../../shared/logs/log-batch.ts";
import { isRecord } from "../../../shared/values.ts";
import { ingestLogs } from "../../logs/ingest.ts";
import { addScores } from "../../logs/scores.ts";
import { readJsonBatch } from "../body.ts";
import { jsonBody, noReply, P, projectOf, projectParams, replies, routes } from "../routing.ts";

function batchOf(body: unknown): unknown[] {
  if (!isRecord(body) || !Array.isArray(body.logs)) {
    throw new UserError('Send the logs as a list: { "logs": [{ "input": "…", "output": "…" }] }.');
  }
  if (body.logs.length <= LIMITS.logsInRequest) return body.logs;
  throw new UserError(`A request can hold at most ${formatCount(LIMITS.logsInRequest)} logs.`, "too_large");
}

const group = routes();

// Described and served apart, as the router's own validation would refuse a whole batch for one bad log.
group.openAPIRegistry.registerPath({
  method: "post",
  path: `${P}/logs`,
  summary:
    "Store logs from production. Answers once they are on disk, and is safe to retry with the same ids",
  request: { params: projectParams, body: jsonBody(logBatchSchema) },
  responses: replies(logReceiptSchema),
});
group.post("/api/projects/:project/logs", async (c) => {
  const project = nameSchema.safeParse(c.req.param("project"));
  if (project.error) throw new UserError(`project: ${project.error.issues[0]?.message}.`);
  const { body, size } = await readJsonBatch(c.req);
  const receipt = await ingestLogs(c.var.db, project.data, batchOf(body), size);
  return c.json(receipt, 200);
});

export const logIngestRoutes = group.openapi(
  createRoute({
    method: "post",
    path: `${P}/logs/{log}/scores`,
    summary: "Add scores to a stored log. The latest of each name stands",
    request: {
      params: projectParams.extend({ log: z.string() }),
      body: jsonBody(z.object({ scores: z.array(newScoreSchema).max(1000) })),
    },
    responses: noReply,
  }),
  async (c) => {
    await addScores(c.var.db, (await projectOf(c)).id, c.req.valid("param").log, c.req.valid("json").scores);
    return c.body(null, 204);
  },
);
