import { z } from "zod";
import { checkListSchema } from "../checks/check.ts";
import { attachmentSchema, attachmentsField } from "./attachment.ts";

export const turnSchema = z.strictObject({
  input: z.unknown().refine((input): boolean => input !== undefined, "a turn needs an input"),
  expected: z.unknown().optional(),
  checks: checkListSchema.optional(),
});
export type Turn = z.infer<typeof turnSchema>;

export const caseSchema = z
  .object({
    id: z.string(),
    input: z.unknown().describe("Text, JSON or chat messages. Null where the case has only other columns."),
    expected: z.unknown().describe("Null where there is none."),
    columns: z.record(z.string(), z.unknown()).describe("Every other column, under its own name."),
    tags: z.array(z.string()),
    checks: checkListSchema,
    turns: z.array(turnSchema).describe("Not empty where the case is a conversation."),
    attachments: z.array(attachmentSchema).optional().describe("Absent where there are none."),
  })
  .meta({ id: "Case" });
export type Case = z.infer<typeof caseSchema>;
export type CaseContent = Omit<Case, "id">;

/** `file` is the file of the suite that syncs the dataset, and `import` any other. */
export const CASE_ORIGINS = ["file", "import", "browser", "promotion"] as const;
export type CaseOrigin = (typeof CASE_ORIGINS)[number];

/** What a dataset's file calls the input and the expected answer, such as `question` and `answer`. */
export interface ColumnNames {
  input?: string;
  expected?: string;
}

/** A case as templates and apps see it: one flat object. */
export type CaseVariables = { id: string; input: unknown; expected: unknown } & Record<string, unknown>;

export function variablesOf(item: Case, names: ColumnNames): CaseVariables {
  const { id, input, expected, columns, tags } = item;
  return {
    ...(names.input && { [names.input]: input }),
    ...(names.expected && { [names.expected]: expected }),
    ...columns,
    ...(tags.length > 0 && { tags }),
    ...attachmentsField(item.attachments),
    id,
    input,
    expected,
  };
}
