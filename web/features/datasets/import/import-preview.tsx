import type { ReactNode } from "react";
import type { ImportOutcome, ImportPreview } from "../../../../shared/datasets/dataset-import.ts";
import { formatCount, plural } from "../../../../shared/format.ts";
import { type Upload, useImportProgress } from "../../../api/imports.ts";
import { Notice, Progress } from "../../../ui/states.tsx";
import { ChangeList } from "../change-list.tsx";
import styles from "./import.module.css";
import { MAPPED } from "./mapping-fields.tsx";

export function PreviewTable({
  preview: { columns, mapping, rows, count },
}: {
  preview: ImportPreview;
}): ReactNode {
  if (rows.length === 0) return null;
  const rolesOf = (column: string): string =>
    Object.entries(MAPPED)
      .flatMap(([field, label]) => (mapping[field as keyof typeof MAPPED] === column ? label : []))
      .join(", ");
  const label =
    count > rows.length ? `The first ${rows.length} of ${plural(count, "row")}` : plural(count, "row");
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section aria-label="Preview" tabIndex={0} className={styles.preview}>
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column}>
                  {column} {rolesOf(column) && <span>{rolesOf(column)}</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, index) => (
                  <td key={index} dir="auto" title={cell}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p className={styles.caption}>{label}</p>
    </>
  );
}

export function describeOutcome({ added, changed, unchanged, others }: ImportOutcome): string {
  return `${formatCount(added)} added, ${formatCount(changed)} changed, ${formatCount(unchanged + others)} left alone`;
}

export function PlanSentence({ plan }: { plan: ImportOutcome }): ReactNode {
  return plan.added + plan.changed === 0
    ? `Nothing to import: ${plan.dataset} holds all of these already.`
    : `${plan.dataset} will be at v${plan.version}: ${describeOutcome(plan)}.`;
}

export function PlanDetails({ plan: { notes, changes, changed } }: { plan: ImportOutcome }): ReactNode {
  return (
    <>
      {notes.length > 0 && <Notice tone="warn">{notes.join("\n")}</Notice>}
      {changes.length > 0 && (
        <>
          <h3>
            {changed > changes.length
              ? `The first ${changes.length} of ${plural(changed, "change")}`
              : "What changes"}
          </h3>
          <ChangeList changes={changes} />
        </>
      )}
    </>
  );
}

const STAGES = { reading: "Reading", comparing: "Comparing", saving: "Saving" };

export function UploadProgressBar({ sent }: { sent: number }): ReactNode {
  const percent = Math.floor(100 * sent);
  return (
    <div className={styles.progress}>
      Uploading: {percent}%
      <Progress label="Progress" value={percent} max={100} />
    </div>
  );
}

export function ImportProgressBar({ upload }: { upload: Upload }): ReactNode {
  const { stage = "reading", rows = 0, total = null } = useImportProgress(upload) ?? {};
  return (
    <div className={styles.progress}>
      {STAGES[stage]}
      {rows === 0
        ? "…"
        : `: ${total === null ? plural(rows, "row") : `${formatCount(rows)} of ${plural(total, "case")}`}`}
      <Progress label="Progress" value={total === null ? 0 : rows} max={total ?? 1} />
    </div>
  );
}
