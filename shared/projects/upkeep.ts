import { z } from "zod";
import { maskKindSchema } from "../feedback/promotion.ts";

const daysSchema = z
  .int("expected a whole number of days")
  .min(1, "logs are kept for at least 1 day")
  .max(36_500, "expected at most 36,500 days");

const settings = {
  retentionDays: daysSchema
    .nullable()
    .describe("Older production logs are deleted, but for those with a review or a case. Null keeps all."),
  mask: z
    .array(maskKindSchema)
    .describe("What is replaced in logs and feedback before they are stored. Empty: nothing."),
};

export const dataSettingsSchema = z.object(settings).meta({ id: "DataSettings" });
export type DataSettings = z.infer<typeof dataSettingsSchema>;
export const dataSettingsChangeSchema = z.strictObject(settings).partial();

export const retentionQuerySchema = z.object({ days: z.coerce.number().pipe(daysSchema) });

export const retentionPreviewSchema = z
  .object({
    expired: z.number().int().describe("The production logs that would be deleted now."),
    spared: z.number().int().describe("Those that are as old, and stay for their review or their case."),
  })
  .meta({ id: "RetentionPreview" });
export type RetentionPreview = z.infer<typeof retentionPreviewSchema>;

/** In a body, never a path, which keeps it out of a proxy's logs. */
export const endUserSchema = z.strictObject({
  userId: z
    .union([z.string(), z.int()], { error: "a user's id is a text or a whole number" })
    .transform(String)
    .pipe(z.string().max(320).regex(/\S/, "a user's id cannot be blank")),
});

export const erasureRequestSchema = endUserSchema.extend({
  deferWipe: z
    .boolean()
    .optional()
    .describe(
      "Leaves rewriting a SQLite file to the server's hourly upkeep, so that many erasures share it.",
    ),
});
export type ErasureRequest = z.output<typeof erasureRequestSchema>;

const holdings = {
  logs: z.number().int().describe("Theirs, and those that name nobody in a conversation of theirs alone."),
  feedback: z.number().int().describe("All that they gave, and all that was given on their logs."),
  reviews: z.number().int().describe("Of their logs."),
  attachments: z.number().int().describe("Those that only their logs refer to."),
  cases: z
    .array(z.object({ dataset: z.string(), caseId: z.string(), archived: z.boolean() }))
    .describe("Made from their logs or their feedback. These are not erased."),
};

export const erasurePreviewSchema = z.object(holdings).meta({ id: "ErasurePreview" });
export type ErasurePreview = z.infer<typeof erasurePreviewSchema>;

export const erasureSchema = z
  .object({
    id: z.string().describe("Names this erasure in the audit trail, which does not name the user."),
    ...holdings,
    wiped: z.boolean().describe("No byte of it is left in the SQLite file or its log. False on PostgreSQL."),
    warnings: z.array(z.string()).describe("Where a copy is still left, and what to do about it."),
  })
  .meta({ id: "Erasure" });
export type Erasure = z.infer<typeof erasureSchema>;
