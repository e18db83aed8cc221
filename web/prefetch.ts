import { matchPath } from "react-router";
import { queryClient } from "./api/query-client.ts";
import { mustSignIn, ownSessionOptions } from "./api/session.ts";
import { prefetchGrid } from "./features/grid/prefetch.ts";

/** Starts the requests of the page that is being opened, which would otherwise each wait for a render. */
export async function prefetchFirstPage(): Promise<void> {
  await queryClient.prefetchQuery(ownSessionOptions);
  const session = queryClient.getQueryData(ownSessionOptions.queryKey);
  if (!session || mustSignIn(session)) return;
  const project = matchPath("/projects/:project/grid", location.pathname)?.params.project;
  if (project) prefetchGrid(decodeURIComponent(project), location.search);
}
