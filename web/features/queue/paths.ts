import { projectPath } from "../../paths.ts";

export const MODES = ["queue", "second", "audit", "ab", "failures", "disagreements"] as const;
export type Mode = (typeof MODES)[number];

export function reviewPath(project: string, mode: Mode = "queue", runIds: string[] = []): string {
  const query = [mode !== "queue" && `mode=${mode}`, runIds.length > 0 && `runs=${runIds.join()}`].filter(
    Boolean,
  );
  return `${projectPath(project)}/review${query.length > 0 ? `?${query.join("&")}` : ""}`;
}
