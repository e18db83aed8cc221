import { z } from "zod";
import { fitsPath, idSchema, timestampSchema } from "../api.ts";

const DEFAULT_REVIEWER = "anonymous";

export const verdictSchema = z.enum(["up", "down"]);
export type Verdict = z.infer<typeof verdictSchema>;

/** Why an answer came to be reviewed. Only an audit is a random sample, on which a rate can be built. */
const pickedSchema = z
  .enum(["api", "grid", "logs", "inbox", "queue", "audit"])
  .describe("Why this answer was reviewed. Only `audit` means that it was drawn at random.");
export type Picked = z.infer<typeof pickedSchema>;

export const reviewerSchema = z.string().trim().min(1).max(100).default(DEFAULT_REVIEWER);

const failureTagsSchema = z
  .array(z.string().trim().toLowerCase().min(1).max(60))
  .max(20)
  .describe("The kinds of failure that a rejected answer shows.");

export const newReviewSchema = z
  .object({
    id: idSchema.check(fitsPath).optional().describe("Make one up, and the request is safe to retry."),
    logId: idSchema,
    verdict: verdictSchema,
    comment: z.string().max(20_000).nullish(),
    correction: z.string().max(200_000).nullish().describe("What the answer should have been."),
    reviewer: reviewerSchema.nullable().transform((name) => name ?? DEFAULT_REVIEWER),
    tags: failureTagsSchema.optional(),
    picked: pickedSchema.optional(),
  })
  .meta({ id: "NewReview" });
export type NewReview = z.infer<typeof newReviewSchema>;

export const retractionSchema = z
  .object({
    logId: idSchema,
    reviewer: reviewerSchema,
    reviewId: idSchema
      .optional()
      .describe("Undo this review alone, so that the one before stands again. Default: all on this answer."),
  })
  .meta({ id: "Retraction" });
export type Retraction = z.infer<typeof retractionSchema>;

export const reviewSchema = z
  .object({
    id: z.string(),
    logId: z.string().describe("The log that was on screen."),
    runNumber: z.number().int().nullable().describe("That log's run, which may since have been deleted."),
    reviewer: z.string(),
    verdict: verdictSchema,
    comment: z.string().nullable(),
    correction: z.string().nullable(),
    tags: z.array(z.string()).describe("The kinds of failure that it shows."),
    createdAt: timestampSchema,
  })
  .meta({ id: "Review" });
export type Review = z.infer<typeof reviewSchema>;

export const standingSchema = z
  .object({
    verdict: z.enum(["up", "down", "disputed"]),
    carried: z.boolean().describe("The reviews were given to an identical answer elsewhere."),
    reviews: z.array(reviewSchema).describe("Each reviewer's latest, newest first."),
  })
  .meta({ id: "Standing", description: "What reviewers have made of an answer." });
export type Standing = z.infer<typeof standingSchema>;

/** The verdict of reviews that all stand: their common one, or disputed. */
export function jointVerdict(reviews: { verdict: Verdict }[]): Standing["verdict"] | undefined {
  const first = reviews[0]?.verdict;
  return reviews.every(({ verdict }) => verdict === first) ? first : "disputed";
}

export const caseEditSchema = z
  .object({
    expected: z
      .boolean()
      .optional()
      .describe("Make the approved answer, or a rejected one's correction, the case's expected answer."),
    check: z.boolean().optional().describe("Make a rejection's comment a judge check of the case."),
  })
  .meta({ id: "CaseEdit" });
export type CaseEdit = z.infer<typeof caseEditSchema>;

export const editedCaseSchema = z
  .object({
    dataset: z.string(),
    caseId: z.string(),
    version: z
      .number()
      .int()
      .nullable()
      .describe("The dataset's new version. Null: the case was so already."),
  })
  .meta({ id: "EditedCase" });
export type EditedCase = z.infer<typeof editedCaseSchema>;
