import type { ReactNode } from "react";
import type { Measure } from "../../../shared/analysis/comparison.ts";
import {
  comparisonAdvice,
  comparisonCaveat,
  comparisonTitle,
} from "../../../shared/analysis/comparison-words.ts";
import type { TrendPoint } from "../../../shared/analysis/trend.ts";
import { versionLabel } from "../../../shared/format.ts";
import { useComparison } from "../../api/comparisons.ts";
import { useProject } from "../../paths.ts";
import { Faint } from "../../ui/text.tsx";
import { ComparisonSentence } from "../comparison/verdict.tsx";

interface LatestComparisonProps {
  point: TrendPoint;
  by: Measure;
  /** Leaves out how many cases would settle it. */
  brief?: boolean;
}

/** The verdict on a run against the version before it, and what may undermine that verdict. */
export function LatestComparison({ point, by, brief }: LatestComparisonProps): ReactNode {
  const { base, status } = point;
  const { data: comparison, error } = useComparison(
    useProject(),
    base && status !== "running" ? [base, point] : undefined,
    by,
  );
  if (status === "running") return `${versionLabel(point)} is running.`;
  if (!base) return `${versionLabel(point)} has nothing to be compared with yet. Change it, and run again.`;
  if (!comparison) return <Faint>{error ? `No comparison: ${error.message}` : "Comparing…"}</Faint>;
  const advice = brief ? comparisonCaveat(comparison) : comparisonAdvice(comparison);
  return (
    <>
      <ComparisonSentence title={comparisonTitle(base, point)} comparison={comparison} />{" "}
      <Faint>{[advice, ...comparison.warnings].filter(Boolean).join(" ")}</Faint>
    </>
  );
}
