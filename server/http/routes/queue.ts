import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { queueCountsSchema } from "../../../shared/queue.ts";
import { reviewerSchema } from "../../../shared/review.ts";
import { countQueue } from "../../analysis/queue/counts.ts";
import { type Scope, scopeOf } from "../../analysis/queue/scope.ts";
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

export const queueRoutes = routes().openapi(
  createRoute({
    method: "get",
    path: `${P}/queue/counts`,
    summary: "Count the answers that wait for review, and the verdicts that cover the rest",
    request: { params, query: reviewerQuery },
    responses: replies(queueCountsSchema),
  }),
  async (c) => c.json(await countQueue(c.var.db, await scopeIn(c), c.req.valid("query").reviewer), 200),
);
