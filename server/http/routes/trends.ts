import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { measureSchema } from "../../../shared/analysis/comparison.ts";
import { productionQuerySchema, productionTrendSchema } from "../../../shared/analysis/production-trend.ts";
import {
  caseCourseSchema,
  heatMapSchema,
  seriesSchema,
  trendCasesSchema,
  trendSchema,
} from "../../../shared/analysis/trend.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { heatMapOf } from "../../analysis/trends/heat-map.ts";
import { productionTrendOf } from "../../analysis/trends/production.ts";
import { listSeries, runsOfSeries, type SeriesRun } from "../../analysis/trends/series.ts";
import { trendOf } from "../../analysis/trends/trend.ts";
import { readResults } from "../cancellable.ts";
import { type Env, P, projectParams as params, projectOf, replies, routes } from "../routing.ts";

const seriesQuery = z.object({
  dataset: z.string(),
  app: z.string(),
  tags: z.string().optional().describe("Separated by commas, for the runs that were limited to them."),
  last: z.coerce
    .number<number | string>()
    .int()
    .min(1)
    .max(LIMITS.runsInTrend)
    .default(30)
    .describe("How many of the newest runs to cover."),
});

async function seriesOf(
  c: Context<Env>,
  { dataset, app, tags }: z.output<typeof seriesQuery>,
): Promise<SeriesRun[]> {
  const project = await projectOf(c);
  return runsOfSeries(c.var.db, project.id, { dataset, app, tags: tags ? tags.split(",") : [] });
}

export const trendRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/trends`,
      summary: "List the series of runs: one for each app and dataset",
      request: { params },
      responses: replies(pageSchema(seriesSchema)),
    }),
    async (c) =>
      c.json({ items: await listSeries(c.var.db, (await projectOf(c)).id), nextCursor: null }, 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/trends/runs`,
      summary: "Get a series' figures, run by run",
      request: {
        params,
        query: seriesQuery.extend({
          cases: trendCasesSchema.default("all"),
          figures: z
            .enum(["all", "rates"])
            .default("all")
            .describe("`rates` is quicker: it leaves out checks, cost and time."),
        }),
      },
      responses: replies(trendSchema),
    }),
    async (c) => {
      const query = c.req.valid("query");
      const series = await seriesOf(c, query);
      const trend = await readResults(c, series.slice(-query.last), (db) =>
        trendOf(db, series, { ...query, limit: query.last }),
      );
      return c.json(trend, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/trends/cases`,
      summary: "List how each case fared in each run of a series",
      request: {
        params,
        query: seriesQuery.extend({
          by: measureSchema.default("checks"),
          course: caseCourseSchema.optional(),
          ...pageQuerySchema.shape,
        }),
      },
      responses: replies(heatMapSchema),
    }),
    async (c) => {
      const query = c.req.valid("query");
      const runs = (await seriesOf(c, query)).slice(-query.last);
      return c.json(await readResults(c, runs, (db) => heatMapOf(db, runs, query)), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/trends/production`,
      summary: "Count production logs and their feedback, by day and by app version",
      request: { params, query: productionQuerySchema },
      responses: replies(productionTrendSchema),
    }),
    async (c) =>
      c.json(await productionTrendOf(c.var.db, (await projectOf(c)).id, c.req.valid("query")), 200),
  );
