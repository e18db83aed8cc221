import { Check, Minus, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import type { ResultStatus } from "../../../shared/runs/run.ts";
import { Mark } from "../../ui/text.tsx";

const MARKS = {
  passed: { icon: Check, tone: "good", label: "Passed" },
  failed: { icon: X, tone: "bad", label: "Failed" },
  error: { icon: TriangleAlert, tone: "warn", label: "Error" },
  unscored: { icon: Minus, tone: "neutral", label: "Not scored" },
} as const;

/** `quiet` is for a verdict that does not count, and so gets no colour. */
export function StatusMark({ status, quiet }: { status: ResultStatus; quiet?: boolean }): ReactNode {
  return <Mark {...MARKS[status]} {...(quiet && { tone: "neutral" })} />;
}
