import { projectPath } from "../../paths.ts";

export function calibrationPath(project: string, runId: string, check?: string): string {
  return `${projectPath(project)}/calibration?${new URLSearchParams({ run: runId, ...(check && { check }) })}`;
}

export function auditPath(project: string, runId: string): string {
  return `${projectPath(project)}/review?mode=audit&runs=${encodeURIComponent(runId)}`;
}
