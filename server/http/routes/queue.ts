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
import { sizeOfRuns } from "../../analysis/runs/summaries.ts";
import type { Reader } from "../../db/types.ts";
import { readResults } from "../cancellable.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { projectOf } from "./common.ts";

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

export const queueRoutes = [
  route(
    "GET P/queue/counts",
    {
      id: "getQueueCounts",
      summary: "Count the answers that wait for review, and the verdicts that cover the rest",
      query: reviewerQuery,
      reply: queueCountsSchema,
    },
    (c, { query }) => readScope(c, (db, scope) => countQueue(db, scope, query.reviewer)),
  ),
  route(
    "GET P/queue",
    {
      id: "listQueueItems",
      summary: "List the answers that wait for review, identical ones once and regressions first",
      query: reviewerQuery.extend({ mode: queueModeSchema.default("queue"), ...pageQuerySchema.shape }),
      reply: countedPageSchema(queueItemSchema),
    },
    (c, { query }) => readScope(c, (db, scope) => queuePage(db, scope, query)),
  ),
  route(
    "GET P/queue/reviewed",
    {
      id: "listReviewedAnswers",
      summary: "List the answers that anyone has rejected, or those on which reviewers disagree",
      query: runsQuery.extend({
        filter: z.enum(["rejected", "untagged", "disputed"]).default("rejected"),
        tag: z.string().trim().toLowerCase().optional().describe("Keeps those with this failure tag."),
        ...pageQuerySchema.shape,
      }),
      reply: countedPageSchema(reviewedAnswerSchema),
    },
    (c, { query }) => readScope(c, (db, scope) => reviewedPage(db, scope, query)),
  ),
  route(
    "GET P/queue/tags",
    {
      id: "getQueueTagCounts",
      summary: "Count the rejected answers under each failure tag",
      query: runsQuery,
      reply: tagCountsSchema,
    },
    (c) => readScope(c, countTags),
  ),
  route(
    "GET P/queue/audit",
    {
      id: "getQueueAudit",
      summary: "Get the approval rate of the answers that were drawn at random",
      query: runsQuery,
      reply: auditSchema,
    },
    (c) => readScope(c, auditOf),
  ),
];
