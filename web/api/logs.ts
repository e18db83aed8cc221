import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Log } from "../../shared/logs/log.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import type { Stamped } from "./reviews.ts";

export function useLog(project: string, log: string, { enabled = true } = {}): UseQueryResult<Stamped<Log>> {
  return useQuery({
    queryKey: ["project", project, "log", log],
    queryFn: async (): Promise<Stamped<Log>> => {
      const askedAt = performance.now();
      return {
        ...(await bodyOf(projectApi.logs[":log"].$get({ param: encoded({ project, log }) }))),
        askedAt,
      };
    },
    enabled,
  });
}
