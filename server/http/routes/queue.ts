import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { pageQuerySchema } from "../../../shared/api.ts";
import {
  auditSchema,
  countedPageSchema,
  queueCountsSchema,
  queueItemSchema,
  queueModeSchema,
  reviewedAnswerSchema,
  tagCountsSchema,
} from "../../../shared/review/queue.ts";
import { reviewerSchema } from "../../../shared/review/review.ts";
import { auditOf } from "../../analysis/queue/audit.ts";
import { countQueue } from "../../analysis/queue/counts.ts";
import { queuePage } from "../../analysis/queue/items.ts";
import { countTags, reviewedPage } from "../../analysis/queue/reviewed.ts";
import { type Scope, scopeOf } from "../../analysis/queue/scope.ts";
import { sizeOfRuns } from "../../analysis/run-summaries.ts";
import type { Reader } from "../../db/types.ts";
import { readResults } from "../cancellable.ts";
import { type Env, P, projectParams as params, projectOf, replies, routes } from "../routing.ts";

const runsQuery = z.object({
  runs: z
    .string()
    .optional()
    .describe("Ids or numbers of runs, separated by commas. Default: the latest runs of each suite."),
});
const reviewerQuery = runsQuery.extend({ reviewer: reviewerSchema });

async function scopeIn(c: Context<Env>): Promise<Scope> {
  const ids = c.req.query("runs")?.split(",").filter(Boolean) ?? [];
  return scopeOf(c.var.db, (await projectOf(c)).id, ids);
}

async function readScope<Value>(
  c: Context<Env>,
  read: (db: Reader, scope: Scope) => Promise<Value>,
): Promise<Value> {
  const scope = await scopeIn(c);
  const size = await sizeOfRuns(c.var.db, scope.projectId, [...scope.runs.keys()]);
  return readResults(c, [size], (db) => read(db, scope));
}

export const queueRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/queue/counts`,
      summary: "Count the answers that wait for review, and the verdicts that cover the rest",
      request: { params, query: reviewerQuery },
      responses: replies(queueCountsSchema),
    }),
    async (c) =>
      c.json(await readScope(c, (db, scope) => countQueue(db, scope, c.req.valid("query").reviewer)), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/queue`,
      summary: "List the answers that wait for review, identical ones once and regressions first",
      request: {
        params,
        query: reviewerQuery.extend({ mode: queueModeSchema.default("queue"), ...pageQuerySchema.shape }),
      },
      responses: replies(countedPageSchema(queueItemSchema)),
    }),
    async (c) => c.json(await readScope(c, (db, scope) => queuePage(db, scope, c.req.valid("query"))), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/queue/reviewed`,
      summary: "List the answers that anyone has rejected, or those on which reviewers disagree",
      request: {
        params,
        query: runsQuery.extend({
          filter: z.enum(["rejected", "untagged", "disputed"]).default("rejected"),
          tag: z.string().trim().toLowerCase().optional().describe("Keeps those with this failure tag."),
          ...pageQuerySchema.shape,
        }),
      },
      responses: replies(countedPageSchema(reviewedAnswerSchema)),
    }),
    async (c) =>
      c.json(await readScope(c, (db, scope) => reviewedPage(db, scope, c.req.valid("query"))), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/queue/tags`,
      summary: "Count the rejected answers under each failure tag",
      request: { params, query: runsQuery },
      responses: replies(tagCountsSchema),
    }),
    async (c) => c.json(await readScope(c, countTags), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/queue/audit`,
      summary: "Get the approval rate of the answers that were drawn at random",
      request: { params, query: runsQuery },
      responses: replies(auditSchema),
    }),
    async (c) => c.json(await readScope(c, auditOf), 200),
  );
