import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { LIMITS } from "../../../shared/limits.ts";
import { newReviewSchema, retractionSchema } from "../../../shared/review.ts";
import { addReviews, retractReviews } from "../../review/reviews.ts";
import { jsonBody, noReply, P, projectParams as params, projectOf, replies, routes } from "../routing.ts";

const reviewsSchema = z
  .array(newReviewSchema)
  .max(LIMITS.reviewsInRequest, `a request can hold at most ${LIMITS.reviewsInRequest} reviews`);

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
  );
