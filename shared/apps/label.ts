import { z } from "zod";
import { timestampSchema } from "../api.ts";

/** A label stands where a version's number or a run's id can, so it must not look like either. */
export const labelNameSchema = z
  .string()
  .regex(
    /^[a-z][a-z0-9_-]{0,49}$/,
    "a label is up to 50 lower-case letters, digits, - and _, and starts with a letter",
  )
  .refine((name) => !/^(v\d+|[0-9a-f]{12})$/.test(name), "a label cannot look like a version or a run's id");

export const labelSchema = z
  .object({
    app: z.string(),
    label: z.string(),
    version: z.number().int(),
    movedAt: timestampSchema,
  })
  .meta({ id: "Label" });
export type Label = z.infer<typeof labelSchema>;

const labelMoveSchema = z
  .object({
    version: z.number().int().nullable().describe("Null where the label was removed."),
    movedAt: timestampSchema,
    rollback: z.boolean(),
  })
  .meta({ id: "LabelMove" });
export type LabelMove = z.infer<typeof labelMoveSchema>;

export const labelHistorySchema = z
  .object({
    items: z.array(labelMoveSchema).describe("Newest first."),
    nextCursor: z.string().nullable(),
    rollbackTo: z.number().int().nullable().describe("The version that a rollback would give, if any."),
  })
  .meta({ id: "LabelHistory" });
export type LabelHistory = z.infer<typeof labelHistorySchema>;
