import type { ProductionVersion } from "../../../../shared/analysis/production-trend.ts";
import { projectPath } from "../../../paths.ts";

export interface Span {
  start: string;
  end: string;
}

/** The logs behind a figure. The span goes as two instants, so the list cannot read it in another zone. */
export function logsBehind(project: string, { start, end }: Span, of?: ProductionVersion): string {
  const conditions = [`createdAt >= "${start}"`, `createdAt < "${end}"`];
  if (of?.app) conditions.push(`app == ${JSON.stringify(of.app)}`);
  if (of) conditions.push(`version == ${of.version}`);
  return `${projectPath(project)}/logs?${new URLSearchParams({ filter: conditions.join(" and ") })}`;
}
