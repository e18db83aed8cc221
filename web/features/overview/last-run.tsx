import type { ReactNode } from "react";
import type { Series } from "../../../shared/analysis/trend.ts";
import { versionLabel } from "../../../shared/format.ts";
import { leadFigure } from "../trends/figures.ts";
import { useStanding } from "./use-standing.ts";

/** The overview's opening sentence. */
export function LastRun({ series }: { series: Series }): ReactNode {
  const { trend, latest } = useStanding(series);
  if (!trend || !latest) return "\u00a0";
  const app = versionLabel(latest);
  const cases = `${series.dataset}${series.tags.length > 0 ? ` (${series.tags.join(", ")})` : ""}`;
  if (latest.status === "running") return `${app} is running over ${cases}.`;
  const reading = leadFigure(trend.by).read(latest);
  if (!reading) return `No check or reviewer has scored ${app} on ${cases} yet.`;
  return trend.by === "checks"
    ? `${app} passed ${reading.basis} in its last run over ${cases}.`
    : `Reviewers approved ${reading.basis} of the answers of ${app} on ${cases}.`;
}
