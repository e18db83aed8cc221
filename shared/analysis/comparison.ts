import { z } from "zod";
import { intervalSchema } from "../api.ts";

const count = z.number().int();

/** What counts as a pass: the checks' verdict, or the reviewers'. */
export const measureSchema = z.enum(["checks", "reviews"]);
export type Measure = z.infer<typeof measureSchema>;

const differenceSchema = z.object({
  compared: count.describe("The shared cases that both runs scored."),
  fixed: count,
  regressed: count,
  rates: z.object({ base: z.number(), new: z.number() }).nullable().describe("Over the compared cases."),
  difference: z.number().nullable(),
  interval: intervalSchema.nullable().describe("It reaches 0 whenever the verdict is inconclusive."),
  pValue: z.number().nullable().describe("After Holm's correction, where several are compared at once."),
  verdict: z.enum(["better", "worse", "inconclusive"]),
});
export type Difference = z.infer<typeof differenceSchema>;

const comparisonSchema = z
  .object({
    by: measureSchema,
    shared: count.describe("The cases that both runs hold."),
    added: count,
    removed: count,
    edited: count.describe("Shared cases whose content differs. They are compared all the same."),
    errors: z
      .object({ base: count, new: count })
      .describe("Shared cases with an error. Errors are left out of the test."),
    ...differenceSchema.shape,
    test: z.enum(["mcnemar", "paired-t"]),
    withheld: z
      .boolean()
      .describe("It would be better, but not with the new run's errors counted as failures."),
    detectable: z
      .number()
      .nullable()
      .describe("If inconclusive: the smallest difference that these cases can show."),
    casesNeeded: count
      .nullable()
      .describe("If inconclusive: how many cases the observed difference would need."),
  })
  .meta({ id: "Comparison" });
export type Comparison = z.infer<typeof comparisonSchema>;

const pairSchema = z.object({ base: z.number(), new: z.number() }).nullable();
const sideSchema = z.object({ id: z.string(), number: count, app: z.string(), version: count });

export const comparisonDetailSchema = comparisonSchema
  .extend({
    base: sideSchema,
    new: sideSchema,
    checks: z.array(
      differenceSchema.extend({
        name: z.string(),
        graded: z.boolean().describe("Mean scores, not pass rates."),
      }),
    ),
    tags: z.array(differenceSchema.extend({ name: z.string() })),
    meanCost: pairSchema.describe("US dollars an answer, over the shared cases."),
    meanLatencyMs: pairSchema,
    warnings: z.array(z.string()),
  })
  .meta({ id: "ComparisonDetail" });
export type ComparisonDetail = z.infer<typeof comparisonDetailSchema>;
