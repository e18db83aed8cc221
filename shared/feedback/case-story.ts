import { z } from "zod";
import { timestampSchema } from "../api.ts";
import { reportSchema } from "./inbox.ts";

/** Those that need a person come first. */
export const storyStateSchema = z
  .enum(["broken", "failing", "waiting", "unreproduced", "fixed", "passing"])
  .describe("`waiting` has no verdict yet, `unreproduced` has never failed, and `passing` has stayed fixed.");
export type StoryState = z.infer<typeof storyStateSchema>;

const storyEventSchema = z.object({
  kind: z.enum(["failing", "fixed", "passing", "broken", "unreproduced", "error", "unreviewed"]),
  by: z.enum(["checks", "reviews"]),
  app: z.string(),
  version: z.number().int(),
  runId: z.string(),
  runNumber: z.number().int(),
  logId: z.string(),
  reason: z.string().nullable(),
  createdAt: timestampSchema,
});
export type StoryEvent = z.infer<typeof storyEventSchema>;

const storySchema = z
  .object({
    dataset: z.string(),
    caseId: z.string(),
    input: z.string().describe("A preview."),
    state: storyStateSchema,
    logs: z
      .array(
        z.object({
          logId: z.string(),
          attached: z.boolean().describe("The case was there before this log was linked to it."),
          author: z.string().nullable(),
          promotedAt: timestampSchema,
          reports: z.array(reportSchema),
        }),
      )
      .describe("In the order in which they were promoted."),
    events: z.array(storyEventSchema).describe("The runs since then that changed the story, oldest first."),
  })
  .meta({ id: "CaseStory" });
export type Story = z.infer<typeof storySchema>;

export const storyPageSchema = z.object({
  items: z.array(storySchema),
  nextCursor: z.string().nullable(),
  counts: z.record(storyStateSchema, z.number().int()).describe("Of all pages, whatever `state` keeps."),
});
export type StoryPage = z.infer<typeof storyPageSchema>;

export const storyFilterSchema = z.object({
  state: storyStateSchema.optional(),
  dataset: z.string().optional(),
  caseId: z.string().optional(),
  logId: z.string().optional().describe("Keeps the cases that this log is linked to."),
});
export type StoryFilter = z.infer<typeof storyFilterSchema>;
