import { type ReactNode, useLayoutEffect, useState } from "react";
import type { QueueItem } from "../../../../shared/review/queue.ts";
import type { Verdict } from "../../../../shared/review/review.ts";
import { clip } from "../../../../shared/values.ts";
import { useQueuedLog } from "../../../api/queue.ts";
import { useCase } from "../../../api/runs.ts";
import { useProject } from "../../../paths.ts";
import { Pending } from "../../../ui/states.tsx";
import { answerText } from "../../logs/answer-text.ts";
import { AnswerCard } from "../answer-card.tsx";
import { Dock, Stage } from "../desk.tsx";
import { type NoteField, NoteForm } from "./note-form.tsx";
import { VerdictBar } from "./verdict-bar.tsx";
import { type Decision, decisionOf, NO_NOTE, type Note } from "./verdicts.ts";

interface AnswerTurnProps {
  entry: QueueItem;
  blind: boolean;
  /** By answer. They outlast the turn, so that an undo or a failed save brings back what was typed. */
  notes: Map<string, Note>;
  offeredTags: string[];
  /** Null skips. */
  onDecide: (decision: Decision | null) => void;
}

/** One answer, with the means to judge it. */
export function AnswerTurn({ entry, blind, notes, offeredTags, onDecide }: AnswerTurnProps): ReactNode {
  const project = useProject();
  const logQuery = useQueuedLog(project, entry.logId);
  const caseQuery = useCase(project, entry.run.id, entry.caseId);
  const [note, setNote] = useState(notes.get(entry.answerKey) ?? NO_NOTE);
  const [field, setField] = useState<NoteField>();
  const [log, item] = [logQuery.data, caseQuery.data];
  const failed = [logQuery, caseQuery].find(({ error }) => error);
  const answer = log ? answerText(log) : "";

  // The form takes room from the stage, which must not push the answer out of sight.
  useLayoutEffect(() => {
    if (field) document.querySelector("[data-answer]")?.scrollIntoView({ block: "nearest" });
  }, [field]);

  function write(changed: Note): void {
    notes.set(entry.answerKey, changed);
    setNote(changed);
  }
  const decision = (verdict: Verdict, said = note): Decision => decisionOf(verdict, said, clip(answer, 200));

  return (
    <>
      <Stage hasFocus={field === undefined}>
        {log && item ? (
          <AnswerCard entry={entry} log={log} item={item} blind={blind} />
        ) : (
          <Pending error={failed?.error} onRetry={() => failed?.refetch()} />
        )}
      </Stage>
      <Dock>
        {field ? (
          <NoteForm
            note={note}
            field={field}
            runId={entry.run.id}
            answer={answer}
            offeredTags={offeredTags}
            onField={setField}
            onChange={write}
            onDecide={(verdict) => log && item && onDecide(decision(verdict))}
            onClose={() => setField(undefined)}
          />
        ) : (
          <VerdictBar
            isReady={Boolean(log && item)}
            note={note}
            offeredTags={offeredTags}
            onDecide={(verdict) => onDecide(decision(verdict))}
            onApproveAsExpected={() => onDecide({ ...decision("up"), expected: true })}
            onRejectAs={(tag) => onDecide(decision("down", { ...note, tags: `${note.tags},${tag}` }))}
            onSkip={() => onDecide(null)}
            onWrite={setField}
            onDiscardNote={() => write(NO_NOTE)}
          />
        )}
      </Dock>
    </>
  );
}
