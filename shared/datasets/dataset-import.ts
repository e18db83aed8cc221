import { z } from "zod";
import { nameSchema } from "../api.ts";
import { caseFileSchema } from "../runs/suite.ts";
import { caseChangeSchema } from "./dataset.ts";

const count = z.number().int();

/** An empty text for a column means that no column fills that field. */
export const importChoicesSchema = caseFileSchema.omit({ file: true }).extend({
  dataset: nameSchema,
  header: z
    .array(z.string())
    .min(1)
    .optional()
    .describe("Names the columns of a CSV or TSV file that has no header."),
});
export type ImportChoices = z.infer<typeof importChoicesSchema>;

export const importOutcomeSchema = z
  .object({
    dataset: z.string(),
    version: count.describe("The dataset's version afterwards."),
    added: count,
    changed: count,
    unchanged: count.describe("Cases of the file that the dataset holds already."),
    others: count.describe("Cases of the dataset that the file does not have. They are left alone."),
    changes: z.array(caseChangeSchema).describe("The first few of the changed cases."),
    notes: z.array(z.string()),
  })
  .meta({ id: "ImportOutcome" });
export type ImportOutcome = z.infer<typeof importOutcomeSchema>;

const column = z.string().optional();

export const importPreviewSchema = z
  .object({
    sheets: z.array(z.string()),
    sheet: z.string().optional(),
    columns: z.array(z.string()),
    mapping: z.object({ id: column, input: column, expected: column }),
    ambiguous: z.array(z.string()).describe("The fields that more than one column could fill."),
    rows: z.array(z.array(z.string())).describe("The start of each cell of the first rows."),
    count,
    plan: importOutcomeSchema.nullable().describe("What importing would do."),
    error: z.string().nullable().describe("Why there is no plan."),
  })
  .meta({ id: "ImportPreview" });
export type ImportPreview = z.infer<typeof importPreviewSchema>;

export const importProgressSchema = z.object({
  stage: z.enum(["reading", "comparing", "saving"]),
  rows: count,
  total: count.nullable(),
});
export type ImportProgress = z.infer<typeof importProgressSchema>;
