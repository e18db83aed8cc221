import type { Context } from "hono";
import { z } from "zod";
import { measureSchema } from "../../../shared/analysis/comparison.ts";
import { gridCountsSchema, gridFilterSchema, gridRowSchema } from "../../../shared/analysis/grid.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { countGrid, type LineUp, lineUp } from "../../analysis/grid/filters.ts";
import { gridPage } from "../../analysis/grid/page.ts";
import { readResults } from "../cancellable.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { projectOf } from "./common.ts";

const gridQuery = z.object({
  runs: z.string().describe("Ids or numbers of runs of one dataset, separated by commas."),
  compare: z
    .string()
    .optional()
    .describe("The base and the new run for `regressed` and `fixed`, with a comma. Default: the last two."),
  by: measureSchema.optional().describe("What decides those. Default: checks, where both runs have any."),
  q: z
    .string()
    .trim()
    .max(1000)
    .optional()
    .describe("Text in the input, expected answer, tags, output or reason."),
});

async function lineUpOf(c: Context<Env>, { runs, compare, by }: z.infer<typeof gridQuery>): Promise<LineUp> {
  const ids = runs.split(",").filter(Boolean);
  return lineUp(c.var.db, (await projectOf(c)).id, ids, { compare: compare?.split(","), by });
}

export const gridRoutes = [
  route(
    "GET P/grid",
    {
      id: "listGridRows",
      summary: "List cases with the answers of several runs side by side",
      query: gridQuery.extend({ filter: gridFilterSchema.default("all"), ...pageQuerySchema.shape }),
      reply: pageSchema(gridRowSchema),
    },
    async (c, { query }) => {
      const grid = await lineUpOf(c, query);
      // A filter or a search may pass over every case before it has filled a page.
      const scanned = query.filter !== "all" || query.q ? grid.runs : [];
      return readResults(c, scanned, (db) => gridPage(db, grid, query));
    },
  ),
  route(
    "GET P/grid/counts",
    {
      id: "getGridCounts",
      summary: "Count the cases that each of the grid's filters keeps",
      query: gridQuery,
      reply: gridCountsSchema,
    },
    async (c, { query }) => {
      const grid = await lineUpOf(c, query);
      return readResults(c, grid.runs, (db) => countGrid(db, grid, query.q));
    },
  ),
];
