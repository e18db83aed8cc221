import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { GatewayStatus } from "../../shared/logs/gateway.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";

export function useGatewayStatus(project: string): UseQueryResult<GatewayStatus> {
  return useQuery({
    queryKey: ["project", project, "gateway"],
    queryFn: () => bodyOf(projectApi.gateway.$get({ param: encoded({ project }) })),
    refetchInterval: 15_000,
  });
}
