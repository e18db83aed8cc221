import { Check, Minus, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import type { ResultStatus } from "../../../shared/run.ts";
import { Mark } from "../../ui/text.tsx";

const MARKS = {
  passed: { icon: Check, tone: "good", label: "Passed" },
  failed: { icon: X, tone: "bad", label: "Failed" },
  error: { icon: TriangleAlert, tone: "warn", label: "Error" },
  unscored: { icon: Minus, tone: "neutral", label: "Not scored" },
} as const;

export function StatusMark({ status }: { status: ResultStatus }): ReactNode {
  return <Mark {...MARKS[status]} />;
}
