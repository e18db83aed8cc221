import { Copy, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import type { CaseContent } from "../../../../shared/datasets/case.ts";
import { messageOf } from "../../../../shared/errors.ts";
import type { MaskKind, PromotionPreview } from "../../../../shared/feedback/promotion.ts";
import { plural } from "../../../../shared/format.ts";
import type { DatasetKey } from "../../../api/datasets.ts";
import { usePromotionPreview } from "../../../api/inbox.ts";
import { Button } from "../../../ui/button.tsx";
import { CodeBlock } from "../../../ui/code.tsx";
import layout from "../../../ui/layout.module.css";
import { Notice } from "../../../ui/states.tsx";
import { Faint } from "../../../ui/text.tsx";
import { useSettled } from "../../../ui/use-settled.ts";
import { LinkIf } from "../../access/session.tsx";
import { AttachmentPreviews } from "../../attachments/attachment-preview.tsx";
import { ColumnFields } from "../../datasets/editor/column-fields.tsx";
import { caseOf, type Draft, draftOf } from "../../datasets/editor/draft.ts";
import editor from "../../datasets/editor/editor.module.css";
import { StoryFields } from "../../datasets/editor/story-fields.tsx";
import { datasetPath } from "../../datasets/paths.ts";
import styles from "./promotion.module.css";
import { RunPreview } from "./run-preview.tsx";

const MASK_NAMES: Record<MaskKind, string> = {
  email: "email",
  phone: "phone number",
  card: "card number",
  key: "key",
};
const list = new Intl.ListFormat("en-GB");

function Masked({ masked }: Pick<PromotionPreview, "masked">): ReactNode {
  const kinds = Object.entries(masked).map(([kind, count]) => plural(count, MASK_NAMES[kind as MaskKind]));
  return (
    <p className={styles.finding}>
      <EyeOff />
      {kinds.length > 0 ? `Masked ${list.format(kinds)}.` : "Found nothing to mask."} Names and addresses are
      not looked for.
    </p>
  );
}

interface DuplicateProps {
  datasetKey: DatasetKey;
  preview: PromotionPreview;
  onAttach: ((caseId: string) => void) | undefined;
}

function Duplicate({
  datasetKey,
  preview: { caseId, duplicates, repeatsLog },
  onAttach,
}: DuplicateProps): ReactNode {
  const twin = caseId ?? duplicates[0];
  if (twin === undefined && repeatsLog === null) return null;
  const link = (
    <LinkIf may="read" to={datasetPath(datasetKey, twin)} target="_blank">
      {caseId ? "its case" : "A case"}
    </LinkIf>
  );
  return (
    <div role="note" className={styles.duplicate}>
      <Copy />
      {caseId && <p>This chat has {link} here already, which stays as it is.</p>}
      {!caseId && (twin ? <p>{link} here asks the same.</p> : <p>Another of these chats asks the same.</p>)}
      {!caseId && twin && onAttach && (
        <Button small onClick={() => onAttach(twin)}>
          Attach to it instead
        </Button>
      )}
    </div>
  );
}

export interface Edit {
  draft: Draft;
  base: CaseContent;
}

function readEdit(edit: Edit | undefined): { case?: CaseContent; fault?: string } {
  try {
    return { case: edit && caseOf(edit.draft, edit.base) };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

function suiteLines({ project, dataset }: DatasetKey): string {
  return `project: ${JSON.stringify(project)}\ncases: { dataset: ${JSON.stringify(dataset)} }`;
}

interface CasePreviewProps extends DuplicateProps {
  edit: Edit | undefined;
  onEdit: (edit: Edit) => void;
}

/** The case to edit, and beside it what a run will make of it. */
export function CasePreview({
  datasetKey,
  preview: made,
  edit,
  onEdit,
  onAttach,
}: CasePreviewProps): ReactNode {
  const { logId } = made;
  const typed = readEdit(useSettled(edit));
  const edits = typed.case && [{ logId, case: typed.case }];
  const edited = usePromotionPreview(
    datasetKey,
    { logIds: [logId], edits },
    { enabled: edits !== undefined },
  );
  const preview = edited.data?.[0] ?? made;
  const fault = typed.fault ?? edited.error?.message;
  const { draft, base } = edit ?? { draft: draftOf(made.case), base: made.case };
  const change = (changed: Draft): void => onEdit({ draft: changed, base });
  return (
    <div className={styles.columns}>
      <section aria-label="The case" className={editor.form}>
        <div className={layout.stack}>
          <AttachmentPreviews attachments={draft.attachments} />
          <StoryFields isPromotion draft={draft} onChange={change} />
          <ColumnFields
            known={[]}
            columns={draft.columns}
            onChange={(columns) => change({ ...draft, columns })}
          />
        </div>
      </section>
      <section aria-label="In a run" className={styles.run}>
        {fault && <Notice tone="bad">{fault}</Notice>}
        <Duplicate datasetKey={datasetKey} preview={preview} onAttach={onAttach} />
        {preview.warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
        <Masked masked={made.masked} />
        {preview.apps.map((app) => (
          <RunPreview key={app.app} preview={app} />
        ))}
        {preview.apps.length === 0 && (
          <>
            <Faint>Once a suite has run this dataset, its request and checks are shown here.</Faint>
            <CodeBlock label="In a suite" value={suiteLines(datasetKey)} />
          </>
        )}
      </section>
    </div>
  );
}
