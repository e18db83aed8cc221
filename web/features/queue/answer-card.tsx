import { TrendingDown } from "lucide-react";
import type { ReactNode } from "react";
import type { Case } from "../../../shared/datasets/case.ts";
import { formatCount, plural } from "../../../shared/format.ts";
import type { Log } from "../../../shared/logs/log.ts";
import type { Priority, QueueItem } from "../../../shared/review/queue.ts";
import { useQueuedLog } from "../../api/queue.ts";
import { useProject } from "../../paths.ts";
import { WordDiff } from "../../ui/diff.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { ModelText } from "../../ui/model-text.tsx";
import { Badge, Faint } from "../../ui/text.tsx";
import { answerText } from "../logs/answer-text.ts";
import { StatusMark } from "../logs/status-mark.tsx";
import { Steps } from "../logs/steps/steps.tsx";
import { Comments, VERDICT_WORDS } from "../review/standing.tsx";
import { Thumb } from "../review/thumb.tsx";
import { describeRun } from "../runs/naming.ts";
import styles from "./card.module.css";
import { DiffToggle, useMarksDiff } from "./diff-toggle.tsx";
import { Expected, isLongQuestion, Part, Question } from "./question.tsx";

const PRIORITY_BADGES: Partial<Record<Priority, ReactNode>> = {
  regressed: (
    <Badge tone="bad">
      <TrendingDown /> Regressed: this case passed before
    </Badge>
  ),
  changed: <Badge>Replaces an approved answer</Badge>,
};

/** Each check that the answer did not pass, with its reason, and one line for those that it did. */
function Checks({ log }: { log: Log }): ReactNode {
  const scores = log.scores.filter(({ source }) => source === "check");
  const passed = scores.filter((score) => score.passed).map(({ name }) => name);
  if (scores.length === 0) return null;
  return (
    <Part label="Checks">
      <ul className={styles.checks}>
        {scores
          .filter((score) => !score.passed)
          .map(({ name, reason, error, informational }, index) => (
            <li key={index}>
              <StatusMark status={error ? "error" : "failed"} quiet={informational} />
              <p>
                {name}
                {reason && <Faint>: {reason}</Faint>}
              </p>
            </li>
          ))}
        {passed.length > 0 && (
          <li>
            <StatusMark status="passed" />
            <p>{passed.join(", ")}</p>
          </li>
        )}
      </ul>
    </Part>
  );
}

function Previous({
  log,
  label,
  against,
}: {
  log: Log;
  label: string;
  against: string | undefined;
}): ReactNode {
  const verdict = log.review?.verdict;
  const aside = (
    <>
      <span>{label}</span>
      {verdict && (
        <span className={styles.verdict}>
          {verdict !== "disputed" && <Thumb verdict={verdict} />}
          {VERDICT_WORDS[verdict]}
        </span>
      )}
      <DiffToggle />
    </>
  );
  return (
    <Part label="Before" aside={aside}>
      <div className={styles.previous}>
        {against === undefined ? (
          <ModelText text={answerText(log)} />
        ) : (
          <WordDiff before={answerText(log)} after={against} side="before" />
        )}
      </div>
      <Comments standing={log.review} />
    </Part>
  );
}

interface AnswerCardProps {
  entry: Pick<QueueItem, "run" | "priority" | "copies" | "previous">;
  log: Log;
  item: Case;
  /** Leaves out what the checks found, so that the verdict is the reviewer's own. */
  blind: boolean;
}

export function AnswerCard({ entry, log, item, blind }: AnswerCardProps): ReactNode {
  const { run, priority, copies, previous } = entry;
  const { data: before } = useQueuedLog(useProject(), previous?.logId);
  const marksDiff = useMarksDiff();
  const text = answerText(log);
  return (
    <article className={styles.card} data-split={isLongQuestion(log, item)}>
      <header className={styles.about}>
        {PRIORITY_BADGES[priority]}
        <span>
          {run.dataset} · {describeRun(run)}
          {copies > 1 && ` · stands for ${formatCount(copies)} identical answers`}
        </span>
      </header>
      <Question log={log} item={item} />
      <div className={styles.stack}>
        <Part label="Answer">
          <div data-answer className={styles.answer}>
            {before && marksDiff ? (
              <WordDiff before={answerText(before)} after={text} side="after" />
            ) : (
              <ModelText text={text} />
            )}
          </div>
        </Part>
        <div className={styles.pair}>
          <Expected item={item} />
          {!blind && <Checks log={log} />}
        </div>
        {previous && before && (
          <Previous log={before} label={describeRun(previous.run)} against={marksDiff ? text : undefined} />
        )}
        {log.steps.length > 0 && (
          <Disclosure summary={`How it got there: ${plural(log.steps.length, "step")}`}>
            <Steps steps={log.steps} />
          </Disclosure>
        )}
      </div>
    </article>
  );
}
