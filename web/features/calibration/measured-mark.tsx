import { CircleDashed, type LucideIcon, Scale, ShieldCheck, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Measurement } from "../../../shared/analysis/calibration.ts";
import {
  type Grade,
  gradeOf,
  measuredLabel,
  measuredWords,
  OWN_JUDGES,
} from "../../../shared/analysis/calibration-words.ts";
import { useProject } from "../../paths.ts";
import { Tooltip } from "../../ui/tooltip.tsx";
import { useMay } from "../access/session.tsx";
import styles from "./measured-mark.module.css";
import { calibrationPath } from "./paths.ts";

const ICONS: Record<Grade, LucideIcon> = { good: ShieldCheck, fair: Scale, poor: TriangleAlert };

interface MeasuredMarkProps {
  /** The run whose rate it stands beside. */
  runId: string;
  /** An entry of that run's `checkTotals`. */
  check: { name: string; ofCase?: boolean; measurement?: Measurement | null };
}

/** Says whether a judge has been measured against reviewers, and leads to the figures. Nothing for a rule. */
export function MeasuredMark({ runId, check: { name, ofCase, measurement } }: MeasuredMarkProps): ReactNode {
  const project = useProject();
  const mayOpen = useMay("read");
  if (!measurement) return null;
  const grade = gradeOf(measurement);
  const Icon = grade ? ICONS[grade] : CircleDashed;
  const words = ofCase ? OWN_JUDGES : `The judge "${name}" is ${measuredWords(measurement)}`;
  if (ofCase || !mayOpen) {
    return (
      <span title={words} className={styles.mark} data-grade={grade}>
        <Icon />
        {measuredLabel(measurement)}
      </span>
    );
  }
  return (
    <Tooltip label={words}>
      <Link
        to={calibrationPath(project, (grade && measurement.runId) || runId, name)}
        className={styles.mark}
        data-grade={grade}
        aria-description={words}
      >
        <Icon />
        {measuredLabel(measurement)}
      </Link>
    </Tooltip>
  );
}
