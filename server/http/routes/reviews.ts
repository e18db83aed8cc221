import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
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
import { jsonBody, noReply, P, projectParams as params, projectOf, replies, routes } from "../routing.ts";

const reviewsSchema = z
  .array(newReviewSchema)
  .max(LIMITS.reviewsInRequest, `a request can hold at most ${LIMITS.reviewsInRequest} reviews`);

const reviewParams = params.extend({ review: z.string() });

export const reviewRoutes = routes()
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/reviews`,
      summary: "Give verdicts on answers: all of them are saved, or none",
      request: { params, body: jsonBody(z.object({ reviews: reviewsSchema })) },
      responses: replies(z.object({ ids: z.array(z.string()) })),
    }),
    async (c) =>
      c.json({ ids: await addReviews(c.var.db, (await projectOf(c)).id, c.req.valid("json").reviews) }, 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/reviews/retractions`,
      summary: "Take back a verdict",
      request: { params, body: jsonBody(retractionSchema) },
      responses: noReply,
    }),
    async (c) => {
      await retractReviews(c.var.db, (await projectOf(c)).id, c.req.valid("json"));
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/reviews/tags`,
      summary: "List the failure tags of recent reviews, the most used first",
      request: { params },
      responses: replies(z.object({ tags: z.array(z.string()) })),
    }),
    async (c) => c.json({ tags: await tagsInUse(c.var.db, (await projectOf(c)).id) }, 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/reviews/{review}/case-edits`,
      summary: "Write a review into its case, as the expected answer or as a judge check",
      request: { params: reviewParams, body: jsonBody(caseEditSchema) },
      responses: replies(editedCaseSchema),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      return c.json(
        await editReviewedCase(c.var.db, id, c.req.valid("param").review, c.req.valid("json")),
        200,
      );
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${P}/reviews/{review}/case-edits/{version}`,
      summary: "Undo such an edit. Gives 409 if someone has changed the case since",
      request: { params: reviewParams.extend({ version: z.coerce.number<string>().int().min(1) }) },
      responses: noReply,
    }),
    async (c) => {
      const { review, version } = c.req.valid("param");
      await revertReviewedCase(c.var.db, (await projectOf(c)).id, review, version);
      return c.body(null, 204);
    },
  );
