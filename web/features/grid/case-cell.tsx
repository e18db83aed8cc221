import { MessagesSquare } from "lucide-react";
import { type ReactNode, use } from "react";
import type { GridRow } from "../../../shared/analysis/grid.ts";
import { attachmentNames } from "../../../shared/datasets/attachment-types.ts";
import type { Case } from "../../../shared/datasets/case.ts";
import { contentText, isMessages, PREVIEW_LENGTH } from "../../../shared/messages.ts";
import { textOf } from "../../../shared/values.ts";
import { useCase } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Clamp } from "../../ui/clamp.tsx";
import { PlainText } from "../../ui/model-text.tsx";
import { Badge, Faint } from "../../ui/text.tsx";
import { AttachmentPreviews } from "../attachments/attachment-preview.tsx";
import styles from "./cells.module.css";
import { RowContext, useGridActions } from "./contexts.ts";

/** Previews are cut to this length, less one where the cut would split an emoji. */
function isCut(preview: string | null): boolean {
  return preview !== null && preview.length >= PREVIEW_LENGTH - 1 && preview.endsWith("…");
}

function wholeText(value: unknown): string {
  if (!isMessages(value)) return textOf(value);
  return value.map(({ role, content }) => `${role}: ${contentText(content)}`).join("\n");
}

export function CaseCell({ row }: { row: GridRow }): ReactNode {
  const partial = isCut(row.input) || isCut(row.expected);
  return partial ? <CutCase row={row} /> : <CaseText row={row} />;
}

/** Apart from the others, as a query for every row would slow scrolling. */
function CutCase({ row }: { row: GridRow }): ReactNode {
  const { expanded } = use(RowContext);
  const { data, error } = useCase(useProject(), expanded ? row.runId : undefined, row.caseId);
  return <CaseText row={row} partial whole={data} error={error} />;
}

interface CaseTextProps {
  row: GridRow;
  partial?: boolean;
  whole?: Case;
  error?: Error | null;
}

function CaseText({ row, partial, whole, error }: CaseTextProps): ReactNode {
  const { toggleExpanded } = useGridActions();
  const { expanded, cursorLogId } = use(RowContext);
  const input = (isCut(row.input) && wholeText(whole?.input)) || row.input;
  const expected = whole ? textOf(whole.expected) : row.expected;

  return (
    <div className={styles.case}>
      {/* The captions name the files already. */}
      {input !== attachmentNames(row.attachments) && (
        <Clamp lines={4} expanded={expanded} partial={partial} onToggle={() => toggleExpanded(row.caseId)}>
          {input === "" ? <Faint>{row.caseId}</Faint> : <PlainText text={input} />}
        </Clamp>
      )}
      <div className={styles.about}>
        {expected && (
          <p title={expanded ? undefined : expected} className={styles.expected} data-expanded={expanded}>
            <Faint>expected</Faint> {expected}
          </p>
        )}
        {row.turns > 1 && (
          <span title="The details of an answer show the whole conversation" className={styles.turns}>
            <MessagesSquare /> last of {row.turns} turns
          </span>
        )}
        {row.tags.map((tag) => (
          <Badge key={tag}>{tag}</Badge>
        ))}
      </div>
      <AttachmentPreviews
        attachments={row.attachments}
        brief={!expanded}
        hasKey={cursorLogId !== undefined}
      />
      {error && <p className={styles.fault}>The rest could not be loaded. {error.message}</p>}
    </div>
  );
}
