import { EyeOff } from "lucide-react";
import { createContext, type ReactNode, use, useMemo, useState } from "react";
import { plural } from "../../../shared/format.ts";
import type { Standing } from "../../../shared/review/review.ts";
import layout from "../../ui/layout.module.css";
import { useMay } from "../access/session.tsx";
import { reviewBy } from "./edits.ts";
import styles from "./review.module.css";
import { useReviewer } from "./reviewer.tsx";

const HidingContext = createContext<{ reviewer: string; show: () => void } | null>(null);

/** Within it, others' verdicts on an answer stay hidden until the reviewer has given one, or asks for them. */
export function HideVerdicts({ unless, children }: { unless: boolean; children: ReactNode }): ReactNode {
  const reviewer = useReviewer();
  // By name, so that the next person at a shared browser starts with them hidden.
  const [askedBy, setAskedBy] = useState<string>();
  const isShown = !useMay("review") || unless || askedBy === reviewer;
  const hiding = useMemo(
    () => (isShown ? null : { reviewer, show: () => setAskedBy(reviewer) }),
    [isShown, reviewer],
  );
  return <HidingContext value={hiding}>{children}</HidingContext>;
}

/** What takes the place of these reviews, or nothing where they may be seen. */
export function useCover(standing: Standing | null): ReactNode {
  const hiding = use(HidingContext);
  if (!hiding || !standing || reviewBy(hiding.reviewer, standing)) return null;
  const names = standing.reviews.map(({ reviewer }) => reviewer).join(", ");
  return (
    <button
      type="button"
      title={`Reviewed by ${names}. Their verdicts are hidden until you give yours, so that they do not sway you. Click to show them.`}
      className={styles.cover}
      onClick={hiding.show}
    >
      <EyeOff />
      <span>{plural(standing.reviews.length, "verdict")} hidden</span>
      <span className={layout.unseen}>Show verdicts</span>
    </button>
  );
}
