import type { ReactNode } from "react";
import { Link } from "react-router";
import type { StoryPage, StoryState } from "../../../shared/feedback/case-story.ts";
import { formatCount } from "../../../shared/format.ts";
import { useProject } from "../../paths.ts";
import { storiesPath } from "../inbox/paths.ts";
import styles from "./stories.module.css";
import { LOOKS } from "./words.ts";

const IN_ORDER: StoryState[] = ["waiting", "unreproduced", "failing", "fixed", "passing", "broken"];

/** How many promoted cases stand at each point of the story that any has reached. */
export function StoryCounts({ counts }: { counts: StoryPage["counts"] }): ReactNode {
  const project = useProject();
  return (
    <ul aria-label="Promoted cases" className={styles.counts}>
      {IN_ORDER.filter((state) => counts[state] > 0).map((state) => {
        const { icon: Icon, label, tone } = LOOKS[state];
        return (
          <li key={state} data-tone={tone}>
            <Link to={storiesPath(project, state)}>
              <Icon /> <strong>{formatCount(counts[state])}</strong>{" "}
              {(state === "fixed" ? "Newly fixed" : label).toLowerCase()}
            </Link>
          </li>
        );
      })}
    </ul>
  );
}
