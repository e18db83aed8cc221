import { z } from "zod";
import { idSchema, intervalSchema } from "../api.ts";
import { verdictSchema } from "../review/review.ts";
import { FEWEST_REVIEWS } from "./calibration-words.ts";

const count = z.number().int();
const rate = z.number().nullable();

const agreementSchema = z.object({
  tp: count.describe("Approved by reviewers, and passed by the check."),
  fn: count.describe("Approved, but failed."),
  fp: count.describe("Rejected, but passed."),
  tn: count.describe("Rejected and failed."),
  tpr: rate.describe("The share of approved answers that the check passes."),
  tprInterval: intervalSchema.nullable(),
  tnr: rate.describe("The share of rejected answers that the check fails."),
  tnrInterval: intervalSchema.nullable(),
  kappa: rate.describe("Cohen's: 1 is full agreement, and 0 what chance would give."),
});

export const measurementSchema = agreementSchema
  .extend({
    measured: z.boolean().describe(`It has met at least ${FEWEST_REVIEWS} reviews of each verdict.`),
    reviews: count,
    runId: z.string().nullable().describe("The run that holds the most of those reviews."),
  })
  .meta({ id: "Measurement", description: "A judge against reviewers, over the runs that it has scored." });
export type Measurement = z.infer<typeof measurementSchema>;

export const sampleSchema = z
  .enum(["all", "audit"])
  .describe("The reviews to count. With `audit`, only those of answers that were drawn at random.");
export type Sample = z.infer<typeof sampleSchema>;

const runReference = z.object({ id: z.string(), number: count });

export const calibrationSchema = agreementSchema
  .extend({
    corrected: z
      .object({ passRate: z.number(), interval: intervalSchema })
      .nullable()
      .describe("The share of the unreviewed answers that reviewers would approve."),
    run: runReference,
    check: z.object({
      name: z.string(),
      version: count,
      isJudge: z.boolean(),
      editable: z.boolean().describe("A request can re-score the run with an edit to this judge."),
      model: z.string().nullable(),
      yaml: z.string().describe("The check as an item of a suite's `checks`."),
    }),
    measurement: measurementSchema.nullable().describe("The same judge over all runs. Null for a rule."),
    sample: sampleSchema,
    reviews: count.describe("Those in the matrix."),
    picked: count.describe("Those of them that were not drawn at random, and so may bias the figures."),
    unreviewed: z.object({ passed: count, failed: count, errors: count }),
    leftOut: z
      .object({
        examples: count.describe("The judge is shown these answers as examples."),
        disputed: count,
        errors: count.describe("The check could not answer."),
      })
      .describe("Reviewed answers that are not in the matrix."),
    change: z
      .object({
        from: runReference.extend({ version: count }),
        reviews: count.describe("Those that both versions scored, and neither has as an example."),
        before: agreementSchema,
        after: agreementSchema,
        fixed: count,
        regressed: count,
        pValue: z.number(),
        verdict: z.enum(["better", "worse", "inconclusive"]),
      })
      .nullable()
      .describe("For a finished re-scoring that changed this check: its agreement before and after."),
  })
  .meta({ id: "Calibration" });
export type Calibration = z.infer<typeof calibrationSchema>;

export const cellSchema = z.enum(["tp", "fn", "fp", "tn"]);
export type Cell = z.infer<typeof cellSchema>;

export const judgedAnswerSchema = z
  .object({
    logId: z.string(),
    caseId: z.string(),
    inputPreview: z.string(),
    expectedPreview: z.string().nullable(),
    outputPreview: z.string(),
    truncated: z.boolean(),
    passed: z.boolean(),
    reason: z.string().nullable(),
    verdict: verdictSchema,
    comment: z.string().nullable(),
  })
  .meta({ id: "JudgedAnswer", description: "An answer with a check's verdict and the reviewers'." });
export type JudgedAnswer = z.infer<typeof judgedAnswerSchema>;

export const MOST_EXAMPLES = 20;

export const judgeEditSchema = z
  .strictObject(
    {
      check: z.string().describe("The name of one of the run's judges."),
      wording: z.string().trim().min(1, "the wording cannot be blank").max(20_000).optional(),
      addExamples: z
        .array(idSchema)
        .max(MOST_EXAMPLES)
        .default([])
        .describe("The logs of reviewed answers in this run. A reviewer's comment becomes the reason."),
      removeExamples: z.array(count.min(0)).default([]).describe("Places in the judge's examples, from 0."),
    },
    {
      error: ({ code }) =>
        code === "unrecognized_keys"
          ? "a request can change only a judge's wording and examples. For code, a model or a provider, " +
            "edit the suite and use thumbwheel rescore"
          : undefined,
    },
  )
  .meta({ id: "JudgeEdit" });
export type JudgeEdit = z.infer<typeof judgeEditSchema>;
