import { type ReactNode, useState } from "react";
import { Button } from "../../ui/button.tsx";
import { AttachmentPreviews } from "../attachments/attachment-preview.tsx";
import { ColumnFields } from "../datasets/editor/column-fields.tsx";
import { type Draft, LABELS, type TurnDraft } from "../datasets/editor/draft.ts";
import styles from "../datasets/editor/editor.module.css";
import { ValueField, WordsField } from "../datasets/editor/value-field.tsx";

/** The case editor's fields for one turn, with what came from the report first. */
export function CaseFields({
  draft,
  onChange,
}: {
  draft: Draft;
  onChange: (draft: Draft) => void;
}): ReactNode {
  const turn = draft.turns[0] as TurnDraft;
  const [showsAll, setShowsAll] = useState(
    turn.mentions + turn.avoids + turn.otherChecks + draft.setup !== "",
  );
  const bind = <Field extends keyof TurnDraft>(field: Field) => ({
    label: LABELS[field],
    value: turn[field],
    onChange: (value: TurnDraft[Field]) => onChange({ ...draft, turns: [{ ...turn, [field]: value }] }),
  });
  return (
    <div className={styles.turn}>
      <ValueField {...bind("question")} />
      <AttachmentPreviews attachments={draft.attachments} />
      <ValueField {...bind("expected")} acceptsSeveral placeholder="What it should have said" />
      <WordsField
        {...bind("behaviour")}
        hint="a model judges this"
        placeholder="Such as: Apologises, and offers a refund."
      />
      {showsAll ? (
        <>
          <WordsField {...bind("mentions")} placeholder="A word or phrase to a line" />
          <WordsField {...bind("avoids")} placeholder="A word or phrase to a line" />
          <WordsField {...bind("otherChecks")} isJson hint="as in a suite, in JSON" />
          {!turn.question.isJson && (
            <WordsField
              label={LABELS.setup}
              value={draft.setup}
              onChange={(setup) => onChange({ ...draft, setup })}
            />
          )}
        </>
      ) : (
        <Button small variant="quiet" className={styles.more} onClick={() => setShowsAll(true)}>
          More checks…
        </Button>
      )}
      <ColumnFields
        known={[]}
        columns={draft.columns}
        onChange={(columns) => onChange({ ...draft, columns })}
      />
    </div>
  );
}
