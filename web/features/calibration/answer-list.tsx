import { Check, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Calibration, JudgedAnswer } from "../../../shared/analysis/calibration.ts";
import { formatCount } from "../../../shared/format.ts";
import { isBlank, textOf } from "../../../shared/values.ts";
import { type CalibrationQuery, useJudgedAnswers } from "../../api/calibration.ts";
import { useLog } from "../../api/logs.ts";
import { useCase } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Clamp } from "../../ui/clamp.tsx";
import { ModelText, PlainText } from "../../ui/model-text.tsx";
import { Pending, ShowMore } from "../../ui/states.tsx";
import { Faint, Mark } from "../../ui/text.tsx";
import { answerText } from "../logs/answer-text.ts";
import { ValueView } from "../logs/value-view.tsx";
import { Thumb } from "../review/thumb.tsx";
import styles from "./calibration.module.css";
import { CELL_NAMES } from "./figures.tsx";
import { useCalibrationView } from "./use-calibration-view.ts";
import type { Draft } from "./use-draft.ts";

/** An input is cut to two lines, which hold about this much on a phone. */
const LONG_INPUT = 80;

function Answer({
  answer,
  draft,
  speaker,
}: {
  answer: JudgedAnswer;
  draft?: Draft;
  speaker: string;
}): ReactNode {
  const { logId, inputPreview, outputPreview, passed, reason, verdict, comment } = answer;
  const [expanded, setExpanded] = useState(false);
  const { data } = useLog(useProject(), logId, { enabled: expanded });
  const log = expanded ? data : undefined;
  const item = useCase(useProject(), log?.runId ?? undefined, answer.caseId).data;
  const expected = log && item ? (item.turns.at(-1)?.expected ?? item.expected) : answer.expectedPreview;
  const isPartial = answer.truncated || inputPreview.length > LONG_INPUT;
  const isAdded = draft?.added.some((other) => other.logId === logId);
  return (
    <li className={styles.answer}>
      <Clamp lines={6} expanded={expanded} partial={isPartial} onToggle={() => setExpanded(!expanded)}>
        <div className={styles.input} data-whole={expanded}>
          {log ? <ValueView value={log.input ?? log.variables} /> : <PlainText text={inputPreview} />}
        </div>
        <ModelText text={log ? answerText(log) : outputPreview} />
        {!isBlank(expected) && (
          <div className={styles.input}>
            <PlainText text={`Expected: ${textOf(expected)}`} />
          </div>
        )}
      </Clamp>
      <div className={styles.verdicts}>
        <p>
          <Mark
            icon={passed ? Check : X}
            tone={passed ? "good" : "bad"}
            label={passed ? "Passed" : "Failed"}
          />
          <span>
            <strong>{speaker}</strong> {reason}
          </span>
        </p>
        <p>
          <Thumb verdict={verdict} />
          <span>
            <strong>Reviewer</strong> {comment ?? <Faint>No comment</Faint>}
          </span>
        </p>
      </div>
      {draft && (
        <Button
          small
          variant="quiet"
          aria-pressed={isAdded}
          className={styles.add}
          onClick={() => draft.toggleAdded(answer)}
        >
          {isAdded ? <Check /> : <Plus />} Example
        </Button>
      )}
    </li>
  );
}

interface AnswerListProps {
  query: CalibrationQuery;
  calibration: Calibration;
  /** Absent where the check takes no examples. */
  draft?: Draft;
}

export function AnswerList({ query, calibration, draft }: AnswerListProps): ReactNode {
  const [{ cell }, changeView] = useCalibrationView();
  const answers = useJudgedAnswers(query, cell);
  const title = cell ? CELL_NAMES[cell] : "Disagreements";
  const speaker = calibration.check.isJudge ? "Judge" : "Check";

  function body(): ReactNode {
    if (!answers.data) return <Pending error={answers.error} onRetry={answers.refetch} rows={4} />;
    if (answers.data.length === 0)
      return (
        <p className={styles.none}>
          {cell ? "No reviewed answer is in this cell." : "None. It agrees with every review."}
        </p>
      );
    return (
      <ul className={styles.answers}>
        {answers.data.map((answer) => (
          <Answer key={answer.logId} answer={answer} draft={draft} speaker={speaker} />
        ))}
      </ul>
    );
  }

  return (
    <section aria-label={title} className={styles.section}>
      <header>
        <h2>
          {title} <Faint>{formatCount(cell ? calibration[cell] : calibration.fn + calibration.fp)}</Faint>
        </h2>
        {cell && (
          <Button small variant="quiet" onClick={() => changeView({ cell: undefined })}>
            Show all disagreements
          </Button>
        )}
      </header>
      {body()}
      <ShowMore list={answers} />
    </section>
  );
}
