import { z } from "zod";
import { attachmentSchema } from "../datasets/attachment.ts";
import { standingSchema } from "../review/review.ts";
import { resultStatusSchema } from "../runs/run.ts";

/**
 * Each keeps the cases where any lined-up result fits, but `passed` needs all of them to, and `regressed`,
 * `fixed` and `changed` look at the two runs that are compared.
 */
export const gridFilterSchema = z.enum([
  "all",
  "passed",
  "failed",
  "errors",
  "regressed",
  "fixed",
  "changed",
  "flaky",
  "unreviewed",
  "approved",
  "rejected",
  "disputed",
]);
export type GridFilter = z.infer<typeof gridFilterSchema>;

export const gridCountsSchema = z.record(gridFilterSchema, z.number().int()).meta({ id: "GridCounts" });
export type GridCounts = z.infer<typeof gridCountsSchema>;

const gridResultSchema = z
  .object({
    logId: z.string(),
    repeat: z.number().int(),
    status: resultStatusSchema,
    output: z.string().describe("A preview, with any tool calls after the text."),
    truncated: z.boolean().describe("The log holds more than the preview."),
    reason: z.string().nullable().describe("The error, or the reason of the first check that failed."),
    answerKey: z.string().nullable().describe("Equal for answers that share their reviews. Null: no answer."),
    review: standingSchema.nullable(),
  })
  .meta({ id: "GridResult" });
export type GridResult = z.infer<typeof gridResultSchema>;

const gridCellSchema = z.object({
  runId: z.string(),
  state: z.enum(["same", "edited", "absent"]).describe("How this run's case relates to the row's."),
  results: z.array(gridResultSchema).describe("One per repeat that has arrived."),
});
export type GridCell = z.infer<typeof gridCellSchema>;

export const gridRowSchema = z
  .object({
    caseId: z.string(),
    runId: z.string().describe("The run whose revision of the case is shown: the newest that has it."),
    input: z.string().describe("A preview."),
    expected: z.string().nullable().describe("A preview."),
    tags: z.array(z.string()),
    turns: z.number().int().describe("How often the user speaks. Above 1, `input` is the last time."),
    attachments: z.array(attachmentSchema).optional().describe("Absent where there are none."),
    cells: z.array(gridCellSchema).describe("In the order of `runs`."),
  })
  .meta({ id: "GridRow" });
export type GridRow = z.infer<typeof gridRowSchema>;
