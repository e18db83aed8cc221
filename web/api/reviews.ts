import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { CaseEdit, EditedCase, NewReview, Retraction } from "../../shared/review/review.ts";
import { bodyOf, encoded, projectApi, serverApi } from "./client.ts";
import { queryClient } from "./query-client.ts";

/** A reply with the time at which it was asked for, which tells the reviews that it must already hold. */
export type Stamped<Reply> = Reply & { askedAt: number };

/** Figures are fetched again only in a pause, so that their queries do not hold up a quick run of verdicts. */
export const REFRESH_PAUSE_MS = 400;

export type ReviewWrite = { review: NewReview } | { retraction: Retraction };

export async function writeReview(project: string, write: ReviewWrite): Promise<void> {
  const param = encoded({ project });
  // A verdict given just before the tab closes still arrives. Browsers allow that only for small bodies.
  const options = { init: { keepalive: JSON.stringify(write).length < 10_000 } };
  if ("review" in write)
    await projectApi.reviews.$post({ param, json: { reviews: [write.review] } }, options);
  else await projectApi.reviews.retract.$post({ param, json: write.retraction }, options);
}

export async function renameReviewer(from: string, to: string): Promise<void> {
  await serverApi.reviewers.rename.$post({ json: { from, to } });
  void queryClient.invalidateQueries({ queryKey: ["project"] });
}

const caseEditsApi = projectApi.reviews[":review"]["case-edits"];

export function editReviewedCase(project: string, review: string, edit: CaseEdit): Promise<EditedCase> {
  return bodyOf(caseEditsApi.$post({ param: encoded({ project, review }), json: edit }));
}

export async function revertReviewedCase(project: string, review: string, version: number): Promise<void> {
  await caseEditsApi[":version"].$delete({ param: encoded({ project, review, version: String(version) }) });
}

export function useTagsInUse(project: string): UseQueryResult<string[]> {
  return useQuery({
    queryKey: ["project", project, "queue", "tags in use"],
    queryFn: async () =>
      (await bodyOf(projectApi.reviews.tags.$get({ param: encoded({ project }), query: {} }))).items,
  });
}
