import type { StoryState } from "../../../shared/feedback/case-story.ts";
import { projectPath } from "../../paths.ts";

export function inboxPath(project: string): string {
  return `${projectPath(project)}/inbox`;
}

export function storiesPath(project: string, state?: StoryState): string {
  return `${inboxPath(project)}?${new URLSearchParams({ show: "promoted", ...(state && { state }) })}`;
}

export function logPath(project: string, log: string): string {
  return `${projectPath(project)}/logs?${new URLSearchParams({ log })}`;
}
