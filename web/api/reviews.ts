import type { NewReview, Retraction } from "../../shared/review.ts";
import { encoded, projectApi } from "./client.ts";

/** A reply with the time at which it was asked for, which tells the reviews that it must already hold. */
export type Stamped<Reply> = Reply & { askedAt: number };

export type ReviewWrite = { review: NewReview } | { retraction: Retraction };

export async function writeReview(project: string, write: ReviewWrite): Promise<void> {
  const param = encoded({ project });
  // A verdict given just before the tab closes still arrives. Browsers allow that only for small bodies.
  const options = { init: { keepalive: JSON.stringify(write).length < 10_000 } };
  if ("review" in write)
    await projectApi.reviews.$post({ param, json: { reviews: [write.review] } }, options);
  else await projectApi.reviews.retractions.$post({ param, json: write.retraction }, options);
}
