import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError } from "./client.ts";

/** How often a screen asks again while a run is in progress, and while it only waits for news. */
export const POLL_MS = { live: 1000, idle: 4000 };

/** One more try, unless the server has understood and refused. */
export function retryOnce(failures: number, error: Error): boolean {
  return failures < 1 && error instanceof ApiError && (error.status === 0 || error.status >= 500);
}

export const SESSION_KEY = ["session"];

/** The screen offers only what the role allows, so a refusal means that the role has changed. */
function recheckRole(error: Error): void {
  if (error instanceof ApiError && error.status === 403)
    void queryClient.invalidateQueries({ queryKey: SESSION_KEY }, { cancelRefetch: false });
}

/** Keys of a project's data start with `["project", name]`, so that they can be dropped together. */
export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: recheckRole }),
  mutationCache: new MutationCache({ onError: recheckRole }),
  defaultOptions: {
    // The server is usually on this machine, where it answers even when the browser thinks itself offline.
    queries: { networkMode: "always", retry: retryOnce },
    mutations: { networkMode: "always" },
  },
});
