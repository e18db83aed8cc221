import { type ReactNode, useState } from "react";
import type { CaseDetail } from "../../../../shared/datasets/dataset.ts";
import type { Path } from "../../../../shared/values.ts";
import { WordDiff } from "../../../ui/diff.tsx";
import { Segments } from "../../../ui/segments.tsx";
import { Notice } from "../../../ui/states.tsx";
import { Faint } from "../../../ui/text.tsx";
import styles from "./editor.module.css";
import { inWords, type TheirChange } from "./merge.ts";

export interface Conflict {
  theirs: CaseDetail;
  changes: TheirChange[];
}

type Choose = (path: Path, value: unknown) => void;

function Change({
  change: { path, label, before, theirs, clash },
  onChoose,
}: {
  change: TheirChange;
  onChoose: Choose;
}): ReactNode {
  const [side, setSide] = useState("mine");
  const diffTo = (after: unknown): ReactNode => (
    <WordDiff before={inWords(path, before)} after={inWords(path, after)} />
  );
  return (
    <li aria-label={label}>
      <div className={styles.heading}>
        <strong>{label}</strong>
        {clash ? (
          <Segments
            small
            label={`Whose ${label} to keep`}
            value={side}
            options={[
              { value: "mine", label: "Keep mine" },
              { value: "theirs", label: "Use theirs" },
            ]}
            onChange={(chosen) => {
              setSide(chosen);
              onChoose(path, chosen === "mine" ? clash.mine : theirs);
            }}
          />
        ) : (
          <Faint>Their change is kept</Faint>
        )}
      </div>
      {clash ? (
        <div className={styles.sides}>
          <Faint>Mine</Faint>
          {diffTo(clash.mine)}
          <Faint>Theirs</Faint>
          {diffTo(theirs)}
        </div>
      ) : (
        diffTo(theirs)
      )}
    </li>
  );
}

export function ConflictNotice({
  conflict: { theirs, changes },
  onChoose,
}: {
  conflict: Conflict;
  onChoose: Choose;
}): ReactNode {
  const { author, number } = theirs.lastChange;
  const advice = changes.some(({ clash }) => clash)
    ? "Choose what to keep where you both changed a field, then save again."
    : "Save again to keep both your changes and theirs.";
  return (
    <section aria-label="Conflict" className={styles.conflict} ref={reveal}>
      <div role="alert">
        <Notice tone="warn">
          Not saved yet: {author ?? "someone"} {theirs.archived ? "archived" : "changed"} this case in v
          {number}, after you opened it.{" "}
          {theirs.archived && changes.length === 0 ? "Save again to restore it with your changes." : advice}
        </Notice>
      </div>
      <ul>
        {changes.map((change) => (
          <Change key={change.path.join()} change={change} onChoose={onChoose} />
        ))}
      </ul>
    </section>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "start" });
}
