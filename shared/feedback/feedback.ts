import { z } from "zod";
import { idSchema, timestampSchema } from "../api.ts";
import { LIMITS } from "../limits.ts";
import { verdictSchema } from "../review/review.ts";

/** Many apps number their users, and 42 is the same user as "42". */
const userIdSchema = z
  .union([z.string(), z.int()], { error: "a user's id is a text or a whole number" })
  .transform(String)
  .pipe(z.string().trim().min(1).max(320));

const retryIdSchema = idSchema.optional().describe("Make one up, and the request is safe to retry.");

export const newFeedbackSchema = z
  .object({
    id: retryIdSchema,
    token: z
      .string()
      .optional()
      .describe("From a browser. It stands for `logId` and `userId`, and may go in `Authorization: Bearer`."),
    logId: idSchema.optional().describe("Needed without a token. The log may arrive later."),
    userId: userIdSchema.nullish(),
    verdict: verdictSchema,
    comment: z.string().trim().max(LIMITS.commentLength).nullish(),
    correction: z
      .string()
      .trim()
      .max(LIMITS.correctionLength)
      .nullish()
      .describe("What the answer should have been."),
  })
  .meta({ id: "NewFeedback" });
export type NewFeedback = z.infer<typeof newFeedbackSchema>;

const feedbackSchema = z
  .object({
    id: z.string(),
    logId: z.string(),
    userId: z.string().nullable(),
    powerUser: z.boolean(),
    verdict: verdictSchema,
    comment: z.string().nullable(),
    correction: z.string().nullable(),
    createdAt: timestampSchema,
  })
  .meta({ id: "Feedback", description: "What an end user made of an answer." });
export type Feedback = z.infer<typeof feedbackSchema>;

export const newFlagSchema = z
  .object({
    id: retryIdSchema,
    logId: idSchema.describe("The log may arrive later."),
    reason: z.string().trim().max(LIMITS.commentLength).nullish(),
  })
  .meta({ id: "NewFlag" });
export type NewFlag = z.infer<typeof newFlagSchema>;

const flagSchema = z
  .object({ id: z.string(), logId: z.string(), reason: z.string().nullable(), createdAt: timestampSchema })
  .meta({ id: "Flag", description: "A mark that a chat needs a look." });
export type Flag = z.infer<typeof flagSchema>;

export const logFeedbackSchema = z
  .object({
    feedback: z.array(feedbackSchema).describe("Each user's latest: power users first, then the newest."),
    flags: z.array(flagSchema).describe("The newest first."),
  })
  .meta({ id: "LogFeedback" });
export type LogFeedback = z.infer<typeof logFeedbackSchema>;

const DAY_SECONDS = 24 * 60 * 60;

export const tokenRequestSchema = z
  .object({
    logId: idSchema.describe("The log may arrive later."),
    userId: userIdSchema.nullish().describe("Without one, a token is given only where everyone is asked."),
    expiresIn: z
      .int()
      .min(1)
      .max(30 * DAY_SECONDS)
      .default(DAY_SECONDS)
      .describe("In seconds."),
  })
  .meta({ id: "FeedbackTokenRequest" });
export type TokenRequest = z.infer<typeof tokenRequestSchema>;

export const feedbackSettingsSchema = z
  .object({
    ask: z.enum(["everyone", "list", "percentage"]).describe("`list` asks `powerUsers` alone."),
    percentage: z.number().min(0).max(100).describe("The share of other users that `percentage` asks."),
    powerUsers: z
      .array(userIdSchema)
      .max(LIMITS.powerUsers)
      .describe("They are always asked, and their feedback is marked and sorted first."),
  })
  .meta({ id: "FeedbackSettings" });
export type FeedbackSettings = z.infer<typeof feedbackSettingsSchema>;
