import { useMemo } from "react";
import { useParams } from "react-router";
import type { AppKey } from "../../api/apps.ts";
import { projectPath, useProject } from "../../paths.ts";
import { useAddress } from "../../ui/use-address.ts";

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

/** One part of the view that the address restores. Changing it adds no step to the history. */
export function useViewParam(name: string): [string | undefined, (value?: string) => void] {
  const { text, change } = useAddress();
  return [text(name), (value) => change({ [name]: value }, { replace: true })];
}
