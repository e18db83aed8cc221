import { projectPath } from "../../paths.ts";

export function calibrationPath(project: string, runId: string, check?: string): string {
  return `${projectPath(project)}/calibration?${new URLSearchParams({ run: runId, ...(check && { check }) })}`;
}
