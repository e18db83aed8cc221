import type { Context } from "hono";
import { z } from "zod";
import { pageQuerySchema } from "../../../shared/api.ts";
import { blindPairSchema, preferenceSchema, winRateSchema } from "../../../shared/review/preference.ts";
import { countedPageSchema } from "../../../shared/review/queue.ts";
import { reviewerSchema } from "../../../shared/review/review.ts";
import { blindPairs, type Contest, contestOf, winRateOf } from "../../analysis/queue/blind-pairs.ts";
import { setPreference } from "../../review/preferences.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { projectOf } from "./common.ts";

const runsQuery = z.object({
  runs: z.string().describe("The base and the new run, by id or number, with a comma."),
});

async function contestIn(c: Context<Env>): Promise<Contest> {
  const ids = c.req.query("runs")?.split(",").filter(Boolean) ?? [];
  return contestOf(c.var.db, (await projectOf(c)).id, ids);
}

export const preferenceRoutes = [
  route(
    "GET P/preferences/pairs",
    {
      id: "listBlindPairs",
      summary: "List the pairs of answers that a reviewer has yet to choose between, with the sides shuffled",
      query: runsQuery.extend({ reviewer: reviewerSchema, ...pageQuerySchema.shape }),
      reply: countedPageSchema(blindPairSchema),
    },
    async (c, { query }) => blindPairs(c.var.db, await contestIn(c), query),
  ),
  route(
    "POST P/preferences",
    {
      id: "createPreference",
      summary: "Say which of two answers is better, in place of the reviewer's earlier choice",
      body: preferenceSchema,
    },
    async (c, { body }) => setPreference(c.var.db, (await projectOf(c)).id, body),
  ),
  route(
    "GET P/preferences/win-rate",
    {
      id: "getWinRate",
      summary: "Get how often reviewers preferred the new run's answer to the base's",
      query: runsQuery,
      reply: winRateSchema,
    },
    async (c) => winRateOf(c.var.db, await contestIn(c)),
  ),
];
