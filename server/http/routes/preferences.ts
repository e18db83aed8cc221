import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { pageQuerySchema } from "../../../shared/api.ts";
import { blindPairSchema, preferenceSchema, winRateSchema } from "../../../shared/review/preference.ts";
import { countedPageSchema } from "../../../shared/review/queue.ts";
import { reviewerSchema } from "../../../shared/review/review.ts";
import { blindPairs, type Contest, contestOf, winRateOf } from "../../analysis/queue/blind-pairs.ts";
import { setPreference } from "../../review/preferences.ts";
import {
  type Env,
  jsonBody,
  noReply,
  P,
  projectParams as params,
  projectOf,
  replies,
  routes,
} from "../routing.ts";

const runsQuery = z.object({
  runs: z.string().describe("The base and the new run, by id or number, with a comma."),
});

async function contestIn(c: Context<Env>): Promise<Contest> {
  const ids = c.req.query("runs")?.split(",").filter(Boolean) ?? [];
  return contestOf(c.var.db, (await projectOf(c)).id, ids);
}

export const preferenceRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/preferences/pairs`,
      summary: "List the pairs of answers that a reviewer has yet to choose between, with the sides shuffled",
      request: { params, query: runsQuery.extend({ reviewer: reviewerSchema, ...pageQuerySchema.shape }) },
      responses: replies(countedPageSchema(blindPairSchema)),
    }),
    async (c) => c.json(await blindPairs(c.var.db, await contestIn(c), c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/preferences`,
      summary: "Say which of two answers is better, in place of the reviewer's earlier choice",
      request: { params, body: jsonBody(preferenceSchema) },
      responses: noReply,
    }),
    async (c) => {
      await setPreference(c.var.db, (await projectOf(c)).id, c.req.valid("json"));
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/preferences/win-rate`,
      summary: "Get how often reviewers preferred the new run's answer to the base's",
      request: { params, query: runsQuery },
      responses: replies(winRateSchema),
    }),
    async (c) => c.json(await winRateOf(c.var.db, await contestIn(c)), 200),
  );
