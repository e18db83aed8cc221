import type { ReactNode } from "react";
import { Link } from "react-router";
import type { CaseChange } from "../../../shared/datasets/dataset.ts";
import { readStoryInput } from "../../../shared/datasets/dataset-story.ts";
import { formatCount } from "../../../shared/format.ts";
import type { ChangeCounts } from "../../api/datasets.ts";
import { WordDiff } from "../../ui/diff.tsx";
import { Badge } from "../../ui/text.tsx";
import styles from "./change-list.module.css";

/** `2 added, 1 removed`. Blank where nothing differs. */
export function describeCounts(counts: ChangeCounts): string {
  return (["added", "changed", "removed"] as const)
    .filter((kind) => counts[kind] > 0)
    .map((kind) => `${formatCount(counts[kind])} ${kind}`)
    .join(", ");
}

function Change({ change: { kind, input, fields }, path }: { change: CaseChange; path?: string }): ReactNode {
  const title = <span dir="auto">{readStoryInput(input).question}</span>;
  // The title of a case that came or went is its input already.
  const shown = fields.filter(
    ({ name, before, after }) =>
      kind === "changed" || name !== "input" || before + after !== input || input.length > 80,
  );
  return (
    <li>
      <div className={styles.title}>
        <Badge>{kind}</Badge>
        {path ? <Link to={path}>{title}</Link> : title}
      </div>
      <dl>
        {shown.map(({ name, before, after }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd dir="auto">
              {kind === "changed" ? <WordDiff before={before} after={after} /> : before + after}
            </dd>
          </div>
        ))}
      </dl>
    </li>
  );
}

export function ChangeList({
  changes,
  pathOf,
}: {
  changes: CaseChange[];
  pathOf?: (id: string) => string;
}): ReactNode {
  return (
    <ul aria-label="Changes" className={styles.changes}>
      {changes.map((change) => (
        <Change key={change.id} change={change} path={pathOf?.(change.id)} />
      ))}
    </ul>
  );
}
