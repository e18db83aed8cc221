import { useMemo } from "react";
import { useParams, useSearchParams } from "react-router";
import type { AppKey } from "../../api/apps.ts";
import { projectPath, useProject } from "../../paths.ts";

/** The label that real users get. */
export const PRODUCTION = "production";

export type AppPart = "edit" | "versions" | "release";

export function appsPath(project: string): string {
  return `${projectPath(project)}/apps`;
}

export function appPath({ project, app }: AppKey, part: AppPart = "edit"): string {
  return `${appsPath(project)}/${encodeURIComponent(app)}${part === "edit" ? "" : `/${part}`}`;
}

/** The app that the page belongs to. */
export function useAppKey(): AppKey {
  const project = useProject();
  const { app } = useParams();
  if (app === undefined) throw new Error("useAppKey was called outside an app's pages.");
  return useMemo(() => ({ project, app }), [project, app]);
}

/** One part of the view that the address restores. */
export function useViewParam(name: string): [string | null, (value: string | null) => void] {
  const [params, setParams] = useSearchParams();
  function set(value: string | null): void {
    // The router's own copy may be older than the address, after a wait for the server.
    const next = new URLSearchParams(location.search);
    if (value === null) next.delete(name);
    else next.set(name, value);
    setParams(next, { replace: true });
  }
  return [params.get(name), set];
}
