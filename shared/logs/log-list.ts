import { z } from "zod";
import { nameSchema, timestampSchema } from "../api.ts";
import { usageSchema } from "./step.ts";

const logSourceSchema = z.enum(["production", "runs"]);
export type LogSource = z.infer<typeof logSourceSchema>;

const field = z.string().max(500);

/** Which logs are meant. */
export const logQuerySchema = z.object({
  q: z.string().max(1000).optional().describe("Words that a log must hold. Quotes make a phrase."),
  filter: z.string().max(4000).optional().describe('Such as `score < 0.5 and "refund" in input`.'),
  source: logSourceSchema.optional().describe("Default: production."),
});
export type LogQuery = z.infer<typeof logQuerySchema>;

export const logSortSchema = field
  .optional()
  .describe("A field, after a minus for the largest first. Default: -createdAt.");

export const logPreviewSchema = z
  .object({
    id: z.string(),
    createdAt: timestampSchema,
    runId: z.string().nullable(),
    app: z.string().nullable(),
    version: z.number().int().nullable(),
    versionName: z.string().nullable(),
    userId: z.string().nullable(),
    conversationId: z.string().nullable(),
    input: z.string().describe("Its start. Of a conversation, the last thing that the user said."),
    output: z.string().describe("Its start, or its tool calls where it has no text."),
    error: z.string().nullable(),
    metadata: z.record(z.string(), z.unknown()).describe("A long value is cut, as text."),
    scores: z
      .array(z.object({ name: z.string(), value: z.number().nullable(), passed: z.boolean().nullable() }))
      .describe("The latest of each name."),
    feedback: z.enum(["up", "down"]).nullable().describe("Down if any user says so."),
    flagged: z.boolean(),
    usage: usageSchema,
    cost: z.number().nullable(),
    latencyMs: z.number().nullable(),
  })
  .meta({ id: "LogPreview" });
export type LogPreview = z.infer<typeof logPreviewSchema>;

export const logFieldsSchema = z.object({ metadata: z.array(z.string()), scores: z.array(z.string()) });
export type LogFields = z.infer<typeof logFieldsSchema>;

export const logCountSchema = z.object({
  count: z.number().int(),
  errors: z.number().int(),
  capped: z.boolean().describe("More logs match. Only the latest 10,000 are counted."),
});
export type LogCount = z.infer<typeof logCountSchema>;

export const logGroupingSchema = z.object({
  by: field.min(1).describe("The field whose values make the groups."),
  mean: z
    .union([field, z.array(field).max(30)])
    .optional()
    .describe("A field to average. Repeat it for several. Default: the scores, latencyMs and cost."),
});
export type LogGrouping = z.infer<typeof logGroupingSchema>;

export const logGroupSchema = z
  .object({
    value: z.union([z.string(), z.number()]).nullable(),
    filter: z.string().describe("Selects this group."),
    count: z.number().int(),
    errors: z.number().int(),
    means: z
      .record(z.string(), z.object({ mean: z.number().nullable(), count: z.number().int() }))
      .describe("By field, over the logs that have a number there."),
  })
  .meta({ id: "LogGroup" });
export type LogGroup = z.infer<typeof logGroupSchema>;

export const logViewSchema = logQuerySchema.extend({
  sort: logSortSchema,
  group: field.optional(),
  columns: z.array(field).max(100).optional().describe("Default: those that the logs have."),
});
/** How the Logs tab is set. */
export type LogView = z.infer<typeof logViewSchema>;

export const savedViewSchema = z.object({ name: nameSchema, view: logViewSchema }).meta({ id: "SavedView" });
export type SavedView = z.infer<typeof savedViewSchema>;
