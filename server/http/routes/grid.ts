import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { measureSchema } from "../../../shared/analysis/comparison.ts";
import { gridCountsSchema, gridFilterSchema, gridRowSchema } from "../../../shared/analysis/grid.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { gridPage } from "../../analysis/grid.ts";
import { countGrid, type LineUp, lineUp } from "../../analysis/grid-filters.ts";
import { readResults } from "../cancellable.ts";
import { type Env, P, projectParams as params, projectOf, replies, routes } from "../routing.ts";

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

export const gridRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/grid`,
      summary: "List cases with the answers of several runs side by side",
      request: {
        params,
        query: gridQuery.extend({ filter: gridFilterSchema.default("all"), ...pageQuerySchema.shape }),
      },
      responses: replies(pageSchema(gridRowSchema)),
    }),
    async (c) => {
      const query = c.req.valid("query");
      const grid = await lineUpOf(c, query);
      // A filter or a search may pass over every case before it has filled a page.
      const scanned = query.filter !== "all" || query.q ? grid.runs : [];
      return c.json(await readResults(c, scanned, (db) => gridPage(db, grid, query)), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/grid/counts`,
      summary: "Count the cases that each of the grid's filters keeps",
      request: { params, query: gridQuery },
      responses: replies(gridCountsSchema),
    }),
    async (c) => {
      const query = c.req.valid("query");
      const grid = await lineUpOf(c, query);
      return c.json(await readResults(c, grid.runs, (db) => countGrid(db, grid, query.q)), 200);
    },
  );
