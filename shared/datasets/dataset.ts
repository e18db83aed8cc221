import { z } from "zod";
import { idSchema, timestampSchema } from "../api.ts";
import { checkListSchema } from "../checks/check.ts";
import { isBlank } from "../values.ts";
import { attachmentSchema } from "./attachment.ts";
import { CASE_ORIGINS, caseSchema, turnSchema } from "./case.ts";

const count = z.number().int();

export const aboutSchema = z.object({
  author: z.string().trim().max(100).optional(),
  note: z.string().trim().max(1000).optional().describe("Default: what was done."),
});

export const datasetVersionSchema = z
  .object({
    number: count,
    author: z.string().nullable(),
    note: z.string().nullable(),
    added: count,
    changed: count,
    removed: count,
    cases: count.describe("How many cases the dataset then held."),
    createdAt: timestampSchema,
  })
  .meta({ id: "DatasetVersion" });
export type DatasetVersion = z.infer<typeof datasetVersionSchema>;

export const datasetSchema = z
  .object({
    name: z.string(),
    version: count.describe("0 before the first case."),
    cases: count,
    author: z.string().nullable().describe("Of the newest version."),
    changedAt: timestampSchema,
    archived: z.boolean(),
    source: z.object({ suite: z.string(), file: z.string() }).nullable().describe("The suite that syncs it."),
  })
  .meta({ id: "Dataset" });
export type Dataset = z.infer<typeof datasetSchema>;

export const datasetDetailSchema = datasetSchema
  .extend({
    columns: z.array(z.string()).describe("Every other column that a case has had."),
    tags: z.array(z.object({ name: z.string(), cases: count })),
    archivedCases: count,
    lacking: count.describe("Cases that the suite's file did not hold at its last sync."),
    outdated: count.describe("Cases that it held, and that have been edited or archived since."),
  })
  .meta({ id: "DatasetDetail" });
export type DatasetDetail = z.infer<typeof datasetDetailSchema>;

const tagSchema = z.string().trim().min(1, "a tag cannot be blank");

export const caseFilterSchema = z.object({
  q: z.string().optional().describe("Text to find anywhere in a case, in any letter case."),
  tag: z.string().optional(),
  show: z
    .enum(["current", "archived", "unpulled"])
    .default("current")
    .describe("`unpulled` are the cases that the suite's file lacks or is behind on."),
});
export type CaseFilter = z.output<typeof caseFilterSchema>;

export const casePreviewSchema = z
  .object({
    id: z.string(),
    input: z.string(),
    expected: z.string().nullable(),
    columns: z
      .record(z.string(), z.string())
      .describe("The start of each of the dataset's first other columns."),
    tags: z.array(z.string()),
    attachments: z.array(attachmentSchema),
    checks: count.describe("Its own checks, on any turn."),
    turns: count,
    origin: z.enum(CASE_ORIGINS),
    archived: z.boolean(),
    inFile: z.enum(["lacking", "outdated"]).nullable(),
  })
  .meta({ id: "CasePreview" });
export type CasePreview = z.infer<typeof casePreviewSchema>;

export const caseDetailSchema = z
  .object({
    case: caseSchema,
    revision: z
      .string()
      .describe("Send it back with an edit, so that nobody's change is overwritten unseen."),
    origin: z.enum(CASE_ORIGINS),
    archived: z.boolean(),
    lastChange: datasetVersionSchema,
  })
  .meta({ id: "CaseDetail" });
export type CaseDetail = z.infer<typeof caseDetailSchema>;

const columnNameSchema = z
  .string()
  .refine((name) => name === name.trim() && name !== "", "a column needs a name, with no space around it")
  .refine(
    (name) => !/^(id|input|expected|tags|checks|turns|attachments)$/i.test(name),
    "this name is taken by a field of the case",
  );

const orNull = z
  .unknown()
  .optional()
  .transform((value) => (isBlank(value) ? null : value));

/** A case as it is sent. It comes out as a file's reader would make it, so that equal cases are equal. */
export const newCaseSchema = z
  .strictObject({
    id: z.string().trim().pipe(idSchema).optional().describe("Default: derived from the input."),
    input: orNull,
    expected: orNull,
    columns: z.record(columnNameSchema, z.unknown()).default({}),
    tags: z
      .array(tagSchema)
      .default([])
      .transform((tags) => [...new Set(tags)]),
    checks: checkListSchema.default([]),
    turns: z.array(turnSchema).default([]),
    attachments: z.array(attachmentSchema).optional().describe("Each as its upload gave it."),
  })
  .refine(
    ({ input, turns, columns, attachments = [] }) =>
      input !== null || turns.length + attachments.length > 0 || !Object.values(columns).every(isBlank),
    "a case needs an input",
  );
export type NewCase = z.output<typeof newCaseSchema>;

export const bulkActionSchema = z.discriminatedUnion("action", [
  z.object({ action: z.enum(["tag", "untag"]), tags: z.array(tagSchema).min(1) }),
  z.object({ action: z.enum(["archive", "restore"]) }),
]);
export type BulkAction = z.infer<typeof bulkActionSchema>;

export const caseChangeSchema = z
  .object({
    id: z.string(),
    kind: z.enum(["added", "changed", "removed"]),
    input: z.string().describe("A preview."),
    fields: z.array(z.object({ name: z.string(), before: z.string(), after: z.string() })),
  })
  .meta({ id: "CaseChange" });
export type CaseChange = z.infer<typeof caseChangeSchema>;
