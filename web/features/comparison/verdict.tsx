import { ArrowDownRight, ArrowUpRight, Minus } from "lucide-react";
import type { ReactNode } from "react";
import type { Comparison, Difference } from "../../../shared/analysis/comparison.ts";
import { comparisonFigures } from "../../../shared/analysis/comparison-words.ts";
import { Mark } from "../../ui/text.tsx";
import styles from "./comparison.module.css";

const MARKS = {
  better: { icon: ArrowUpRight, tone: "good", label: "Better" },
  worse: { icon: ArrowDownRight, tone: "bad", label: "Worse" },
  inconclusive: { icon: Minus, tone: "neutral", label: "Inconclusive" },
} as const;

export function VerdictMark({ verdict }: Pick<Difference, "verdict">): ReactNode {
  return <Mark {...MARKS[verdict]} />;
}

/** `tutor v3 against v2: better, +13 points (4 to 22). 16 fixed, 3 regressed.` */
export function ComparisonSentence({
  title,
  comparison,
}: {
  title: string;
  comparison: Comparison;
}): ReactNode {
  return (
    <>
      {title}: <span className={styles[comparison.verdict]}>{comparison.verdict}</span>,{" "}
      {comparisonFigures(comparison)}
    </>
  );
}
