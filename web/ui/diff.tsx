import { diffWordsWithSpace } from "diff";
import { memo, type ReactNode } from "react";
import styles from "./diff.module.css";

/** Past this many changed words, marking each would stall the page and tell the reader nothing. */
const MOST_EDITS = 1500;

/** Text that both sides share, and then what each has of its own. */
interface Stretch {
  shared: string;
  removed: string;
  added: string;
}

function stretchesOf(before: string, after: string): Stretch[] {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS });
  if (!changes) return [{ shared: "", removed: before, added: after }];
  const stretches: Stretch[] = [];
  for (const [index, { value, added, removed }] of changes.entries()) {
    const last = stretches.at(-1);
    // A space between two changed words joins them, so that a reworded phrase reads as one.
    const joins = !added && !removed && value === " " && index < changes.length - 1;
    if (last && (added || removed || joins)) {
      if (!added) last.removed += value;
      if (!removed) last.added += value;
    } else {
      stretches.push({
        shared: "",
        removed: "",
        added: "",
        [added ? "added" : removed ? "removed" : "shared"]: value,
      });
    }
  }
  return stretches;
}

interface WordDiffProps {
  before: string;
  after: string;
  /** Shows one text alone, with its own words marked, for a diff in two columns. */
  side?: "before" | "after";
}

export const WordDiff = memo(function WordDiff({ before, after, side }: WordDiffProps): ReactNode {
  return (
    <div dir="auto" className={styles.diff} data-side={side}>
      {stretchesOf(before, after).map(({ shared, removed, added }, index) => (
        <span key={index}>
          {shared}
          {removed && side !== "after" && <del>{removed}</del>}
          {added && side !== "before" && <ins>{added}</ins>}
        </span>
      ))}
    </div>
  );
});
