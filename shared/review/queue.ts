import { z } from "zod";
import { intervalSchema } from "../api.ts";
import { reviewSchema, standingSchema } from "./review.ts";

const count = z.number().int();

export const queueModeSchema = z
  .enum(["queue", "second", "audit"])
  .describe(
    "queue: answers that no verdict covers. second: those that only others have judged. audit: all, at random.",
  );
export type QueueMode = z.infer<typeof queueModeSchema>;

/** In the order in which the queue serves them. */
export const PRIORITIES = ["regressed", "changed", "failed", "new"] as const;
export type Priority = (typeof PRIORITIES)[number];

export const queueRunSchema = z
  .object({
    id: z.string(),
    number: count,
    name: z.string().nullable(),
    app: z.string(),
    version: count,
    dataset: z.string(),
  })
  .meta({ id: "QueueRun" });
export type QueueRun = z.infer<typeof queueRunSchema>;

export const queueCountsSchema = z
  .object({
    waiting: count.describe("Answers that no verdict covers. Identical ones count once, here and below."),
    regressions: count.describe("Those waiting that fail a case which the run before passed."),
    reviewed: count.describe("Answers that a verdict covers."),
    carried: count.describe("Those reviewed whose verdict was given in a run other than these."),
    rejected: count,
    disputed: count,
    second: count.describe("Those reviewed on which `reviewer` has given no verdict."),
    runs: z.array(queueRunSchema).describe("The runs that were counted, oldest first."),
  })
  .meta({ id: "QueueCounts" });
export type QueueCounts = z.infer<typeof queueCountsSchema>;

export const queueItemSchema = z
  .object({
    answerKey: z.string(),
    logId: z.string(),
    reviewLogId: z
      .string()
      .describe("Give the verdict on this log, where it meets those that it may dispute."),
    caseId: z.string(),
    run: queueRunSchema,
    copies: count.describe("How many identical answers of these runs the verdict will cover."),
    priority: z
      .enum(PRIORITIES)
      .describe(
        "regressed: it fails, and the run before passed. changed: it replaces an approved answer. Always new outside the queue.",
      ),
    previous: z
      .object({ logId: z.string(), run: queueRunSchema })
      .nullable()
      .describe("The run before's answer to this case, where it differs. Always null outside the queue."),
    own: reviewSchema.nullable().describe("The reviewer's earlier verdict. Those of others are never given."),
  })
  .meta({ id: "QueueItem" });
export type QueueItem = z.infer<typeof queueItemSchema>;

export const reviewedAnswerSchema = z
  .object({
    answerKey: z.string(),
    logId: z.string(),
    caseId: z.string(),
    run: queueRunSchema,
    input: z.string().describe("A preview."),
    output: z.string().describe("A preview."),
    review: standingSchema,
  })
  .meta({ id: "ReviewedAnswer" });
export type ReviewedAnswer = z.infer<typeof reviewedAnswerSchema>;

export const tagCountsSchema = z
  .object({
    answers: count.describe("Those that anyone has rejected, identical ones once."),
    untagged: count,
    tags: z.array(z.object({ tag: z.string(), answers: count })).describe("The most frequent first."),
  })
  .meta({ id: "TagCounts" });
export type TagCounts = z.infer<typeof tagCountsSchema>;

export const auditSchema = z
  .object({
    approved: count,
    rejected: count,
    approvalRate: z.number().nullable().describe("An estimate for all the answers of these runs."),
    interval: intervalSchema.nullable(),
  })
  .meta({ id: "Audit" });
export type Audit = z.infer<typeof auditSchema>;

export interface CountedPage<Item> {
  items: Item[];
  nextCursor: string | null;
  total: number;
}

export function countedPageSchema<Item>(item: z.ZodType<Item>): z.ZodType<CountedPage<Item>> {
  return z.object({
    items: z.array(item),
    nextCursor: z.string().nullable(),
    total: count.describe("On all pages together."),
  });
}
