import { z } from "zod";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { LIMITS } from "../../../shared/limits.ts";
import {
  caseEditSchema,
  editedCaseSchema,
  newReviewSchema,
  retractionSchema,
} from "../../../shared/review/review.ts";
import { editReviewedCase, revertReviewedCase } from "../../review/case-edits.ts";
import { addReviews, retractReviews } from "../../review/reviews.ts";
import { tagsInUse } from "../../review/tags.ts";
import { route } from "../route.ts";
import { pageIn, projectOf, projectOfLogs } from "./common.ts";

const reviewsSchema = z
  .array(newReviewSchema)
  .max(LIMITS.reviewsInRequest, `a request can hold at most ${LIMITS.reviewsInRequest} reviews`);

export const reviewRoutes = [
  route(
    "POST P/reviews",
    {
      id: "createReviews",
      summary: "Give verdicts on answers: all of them are saved, or none",
      body: z.object({ reviews: reviewsSchema }),
      reply: z.object({ ids: z.array(z.string()) }),
    },
    async (c, { body: { reviews } }) => {
      const logIds = reviews.map(({ logId }) => logId);
      return { ids: await addReviews(c.var.db, (await projectOfLogs(c, logIds)).id, reviews) };
    },
  ),
  route(
    "POST P/reviews/retract",
    { id: "retractReview", summary: "Take back a verdict", body: retractionSchema },
    async (c, { body }) => retractReviews(c.var.db, (await projectOf(c)).id, body),
  ),
  route(
    "GET P/reviews/tags",
    {
      id: "listReviewTags",
      summary: "List the failure tags of recent reviews, the most used first",
      query: pageQuerySchema,
      reply: pageSchema(z.string()),
    },
    async (c, { query }) => pageIn(await tagsInUse(c.var.db, (await projectOf(c)).id), query),
  ),
  route(
    "POST P/reviews/{review}/case-edits",
    {
      id: "createCaseEdit",
      summary: "Write a review into its case, as the expected answer or as a judge check",
      body: caseEditSchema,
      reply: editedCaseSchema,
    },
    async (c, { params, body }) => {
      const { id } = await projectOf(c);
      return editReviewedCase(c.var.db, id, params.review, body);
    },
  ),
  route(
    "DELETE P/reviews/{review}/case-edits/{version}",
    {
      id: "deleteCaseEdit",
      summary:
        "Undo the edit that a review made to its case. Gives 409 if someone has changed the case since",
      params: z.object({ version: z.coerce.number<string>().int().min(1) }),
    },
    async (c, { params }) => {
      const { review, version } = params;
      await revertReviewedCase(c.var.db, (await projectOf(c)).id, review, version);
    },
  ),
];
