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
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { pageIn, projectOf } from "./common.ts";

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

export const trendRoutes = [
  route(
    "GET P/trends",
    {
      id: "listSeries",
      summary: "List the series of runs: one for each app and dataset",
      query: pageQuerySchema,
      reply: pageSchema(seriesSchema),
    },
    async (c, { query }) => pageIn(await listSeries(c.var.db, (await projectOf(c)).id), query),
  ),
  route(
    "GET P/trends/runs",
    {
      id: "getRunTrend",
      summary: "Get a series' figures, run by run",
      query: seriesQuery.extend({
        cases: trendCasesSchema.default("all"),
        figures: z
          .enum(["all", "rates"])
          .default("all")
          .describe("`rates` is quicker: it leaves out checks, cost and time."),
      }),
      reply: trendSchema,
    },
    async (c, { query }) => {
      const series = await seriesOf(c, query);
      const trend = await readResults(c, series.slice(-query.last), (db) =>
        trendOf(db, series, { ...query, limit: query.last }),
      );
      return trend;
    },
  ),
  route(
    "GET P/trends/cases",
    {
      id: "listCaseHistories",
      summary: "List how each case fared in each run of a series",
      query: seriesQuery.extend({
        by: measureSchema.default("checks"),
        course: caseCourseSchema.optional(),
        ...pageQuerySchema.shape,
      }),
      reply: heatMapSchema,
    },
    async (c, { query }) => {
      const runs = (await seriesOf(c, query)).slice(-query.last);
      return readResults(c, runs, (db) => heatMapOf(db, runs, query));
    },
  ),
  route(
    "GET P/trends/production",
    {
      id: "getProductionTrend",
      summary: "Count production logs and their feedback, by day and by app version",
      query: productionQuerySchema,
      reply: productionTrendSchema,
    },
    async (c, { query }) => productionTrendOf(c.var.db, (await projectOf(c)).id, query),
  ),
];
