import type { ReactNode } from "react";
import type { CaseContent } from "../../../../shared/datasets/case.ts";
import { FormDialog } from "../../../ui/dialog.tsx";
import { caseOf, type Draft, type Typed } from "./draft.ts";
import { StoryFields } from "./story-fields.tsx";
import { TwinNotice } from "./twin-notice.tsx";
import { ValueField } from "./value-field.tsx";

/** A phone's keyboard leaves a space after a word, which an exact check would then ask for. */
function trimmed(draft: Draft): Draft {
  const trim = (value: Typed): Typed => ({ ...value, text: value.text.trim() });
  return {
    ...draft,
    turns: draft.turns.map((turn) => ({
      ...turn,
      input: trim(turn.input),
      expected: trim(turn.expected),
    })),
    columns: Object.fromEntries(Object.entries(draft.columns).map(([name, value]) => [name, trim(value)])),
  };
}

interface CaseDialogProps {
  dataset: string;
  /** A run of that dataset, where one is at hand. */
  runId?: string;
  /** What the draft began as. */
  base: CaseContent;
  draft: Draft;
  isNew: boolean;
  judgesExpected?: boolean;
  lacksJudge?: boolean;
  onChange: (draft: Draft) => void;
  onSave: (content: CaseContent) => Promise<unknown>;
  onClose: () => void;
  /** Shown above the fields. */
  notice?: ReactNode;
  /** Shown under the fields. */
  children?: ReactNode;
}

/** The plain fields of a dataset's editor, for writing a case without leaving the queue or an app. */
export function CaseDialog({
  dataset,
  runId,
  base,
  draft,
  isNew,
  judgesExpected,
  lacksJudge,
  notice,
  children,
  ...on
}: CaseDialogProps): ReactNode {
  return (
    <FormDialog
      title={isNew ? "Write a case" : "Edit case"}
      description={`Every later run of ${dataset} asks the app this.`}
      action={isNew ? "Add the case" : "Save"}
      onSubmit={async () => on.onSave(caseOf(isNew ? trimmed(draft) : draft, base))}
      onClose={on.onClose}
    >
      {notice}
      <StoryFields
        isPlain
        isNew={isNew}
        judgesExpected={judgesExpected}
        lacksJudge={lacksJudge}
        draft={draft}
        onChange={on.onChange}
      />
      {Object.entries(draft.columns).map(([name, value]) => (
        <ValueField
          key={name}
          isPlain
          label={name}
          value={value}
          onChange={(changed) => on.onChange({ ...draft, columns: { ...draft.columns, [name]: changed } })}
        />
      ))}
      {children}
      {isNew && <TwinNotice dataset={dataset} runId={runId} draft={draft} />}
    </FormDialog>
  );
}
