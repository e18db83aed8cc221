import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ComparisonDetail, Measure } from "../../shared/analysis/comparison.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";

/** Nothing is fetched without two runs. */
export function useComparison(
  project: string,
  pair: readonly [base: { id: string }, next: { id: string }] | undefined,
  by?: Measure,
): UseQueryResult<ComparisonDetail | undefined> {
  const [base, next] = pair ?? [];
  return useQuery({
    queryKey: ["project", project, "grid", "comparison", base?.id, next?.id, by],
    queryFn:
      base && next
        ? () =>
            bodyOf(
              projectApi.comparisons.$get({
                param: encoded({ project }),
                query: { base: base.id, runs: next.id, by },
              }),
            )
        : skipToken,
    select: ({ items }) => items[0],
  });
}
