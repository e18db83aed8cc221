import { ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Verdict } from "../../../shared/review/review.ts";
import { Mark } from "../../ui/text.tsx";

const LOOKS = {
  up: { icon: ThumbsUp, tone: "good", label: "Approved" },
  down: { icon: ThumbsDown, tone: "bad", label: "Rejected" },
} as const;

/** A verdict that has been given. */
export function Thumb({ verdict, label }: { verdict: Verdict; label?: string }): ReactNode {
  return <Mark {...LOOKS[verdict]} label={label ?? LOOKS[verdict].label} />;
}
