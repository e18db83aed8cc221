import { z } from "zod";
import { comparisonDetailSchema, measureSchema } from "../../../shared/analysis/comparison.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { compareRuns } from "../../analysis/comparison/compare-runs.ts";
import { getRun } from "../../runs/runs.ts";
import { readResults } from "../cancellable.ts";
import { route } from "../route.ts";
import { pageIn, projectOf } from "./common.ts";

const comparisonQuery = pageQuerySchema.extend({
  base: z.string().describe("The id or number of the run to compare against."),
  runs: z
    .string()
    .refine(
      (ids) => ids.split(",").length <= LIMITS.runsInGrid,
      `at most ${LIMITS.runsInGrid} runs can be compared`,
    )
    .describe("Ids or numbers, separated by commas. Several take Holm's correction."),
  by: measureSchema.optional().describe("Default: checks, where both runs have any."),
});

export const comparisonRoutes = [
  route(
    "GET P/comparisons",
    {
      id: "listComparisons",
      summary: "Compare runs with another, case by case",
      query: comparisonQuery,
      reply: pageSchema(comparisonDetailSchema),
    },
    async (c, { query }) => {
      const { db } = c.var;
      const project = await projectOf(c);
      const { base, runs, by } = query;
      const others = await Promise.all(runs.split(",").map((id) => getRun(db, project.id, id)));
      const before = await getRun(db, project.id, base);
      const items = await readResults(c, [before, ...others], (reader) =>
        compareRuns(reader, before, others, by),
      );
      return pageIn(items, query);
    },
  ),
];
