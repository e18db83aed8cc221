import { z } from "zod";
import { timestampSchema } from "../api.ts";

export const inboxStateSchema = z.enum(["open", "dismissed", "promoted"]);
export type InboxState = z.infer<typeof inboxStateSchema>;

export const reportSchema = z
  .object({
    source: z.enum(["feedback", "flag", "review", "check"]),
    by: z.string().nullable().describe("The user's id, or the reviewer's or the check's name."),
    powerUser: z.boolean(),
    comment: z.string().nullable(),
    correction: z.string().nullable(),
    createdAt: timestampSchema,
  })
  .meta({ id: "Report", description: "A thumbs-down, a flag or a live check's failure." });
export type Report = z.infer<typeof reportSchema>;

export const inboxItemSchema = z
  .object({
    logId: z.string(),
    app: z.string().nullable(),
    version: z.number().int().nullable(),
    input: z.string().describe("A preview."),
    output: z.string().describe("A preview."),
    powerUser: z.boolean(),
    reportedAt: timestampSchema.describe("Of the newest report."),
    reports: z
      .array(reportSchema)
      .describe("Reviews, then power users' feedback, other feedback, flags and checks."),
  })
  .meta({ id: "InboxItem" });
export type InboxItem = z.infer<typeof inboxItemSchema>;

const count = z.number().int();

export const inboxCountsSchema = z
  .object({
    open: count,
    powerUsers: count.describe("Of the open ones, those that a power user reported."),
    dismissed: count,
    promoted: count,
    dataset: z.string().nullable().describe("The one last promoted to, or else last run."),
    appDatasets: z
      .array(z.object({ app: z.string(), dataset: z.string() }))
      .describe("The same, for each app."),
  })
  .meta({ id: "InboxCounts" });
export type InboxCounts = z.infer<typeof inboxCountsSchema>;
