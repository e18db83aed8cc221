import { ArrowLeft, ArrowRight, Equal, Eye, SkipForward } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "../../../../shared/format.ts";
import type { BlindPair } from "../../../../shared/review/preference.ts";
import { fetchBlindPairs, writePreference } from "../../../api/preferences.ts";
import { useQueuedLog } from "../../../api/queue.ts";
import { useCase } from "../../../api/runs.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { WordDiff } from "../../../ui/diff.tsx";
import { ModelText } from "../../../ui/model-text.tsx";
import { Popover } from "../../../ui/popover.tsx";
import { LoadingState, Pending } from "../../../ui/states.tsx";
import { answerText } from "../../logs/answer-text.ts";
import { useReviewer } from "../../review/reviewer.tsx";
import styles from "../card.module.css";
import { AHEAD } from "../deck.ts";
import { Action, Actions, Desk, Dock, Stage } from "../desk.tsx";
import { DiffToggle, useMarksDiff } from "../diff-toggle.tsx";
import { Preload } from "../preload.tsx";
import { Expected, isLongQuestion, Part, Question } from "../question.tsx";
import { useSitting } from "../use-sitting.ts";
import { WinRateView } from "./win-rate.tsx";

type Choice = "left" | "right" | "tie";

const CHOSEN = { left: "You chose A", right: "You chose B", tie: "You called it a tie" };

/** Each side's own words get the same mark, so that neither looks like the newer. */
function Side({
  label,
  text,
  other,
  aside,
}: {
  label: string;
  text: string;
  other: string;
  aside?: ReactNode;
}): ReactNode {
  const marksDiff = useMarksDiff();
  return (
    <Part label={label} aside={aside}>
      <div className={styles.answer}>
        {marksDiff ? <WordDiff before={other} after={text} side="after" /> : <ModelText text={text} />}
      </div>
    </Part>
  );
}

interface PairTurnProps {
  pair: BlindPair;
  runs: string;
  runId: string;
  onChoose: (choice: Choice | null) => void;
}

function PairTurn({ pair, runs, runId, onChoose }: PairTurnProps): ReactNode {
  const project = useProject();
  const queries = [
    useQueuedLog(project, pair.left),
    useQueuedLog(project, pair.right),
    useCase(project, runId, pair.caseId),
  ] as const;
  const [{ data: left }, { data: right }, { data: item }] = queries;
  const failed = queries.find(({ error }) => error);
  const choice = { tone: "neutral", disabled: !(left && right && item) } as const;
  const choices = (
    <>
      <Action {...choice} icon={ArrowLeft} keys="a, arrowleft" onPress={() => onChoose("left")}>
        A is better
      </Action>
      <Action {...choice} icon={Equal} keys="t" onPress={() => onChoose("tie")}>
        Tie
      </Action>
      <Action {...choice} icon={ArrowRight} keys="b, arrowright" onPress={() => onChoose("right")}>
        B is better
      </Action>
    </>
  );
  return (
    <>
      <Stage>
        {left && right && item ? (
          <article className={styles.card} data-split={isLongQuestion(left, item)}>
            <Question log={left} item={item} />
            <div className={styles.stack}>
              <div className={styles.sides}>
                <Side label="Answer A" text={answerText(left)} other={answerText(right)} />
                <Side
                  label="Answer B"
                  text={answerText(right)}
                  other={answerText(left)}
                  aside={<DiffToggle />}
                />
              </div>
              <Expected item={item} />
            </div>
          </article>
        ) : (
          <Pending error={failed?.error} onRetry={() => failed?.refetch()} />
        )}
      </Stage>
      <Dock>
        <Actions main={choices}>
          <Popover
            wide
            title="The result so far"
            trigger={
              <Button variant="quiet">
                <Eye /> Result so far
              </Button>
            }
          >
            <WinRateView runs={runs} isPartial />
          </Popover>
          <Action icon={SkipForward} keys="s" onPress={() => onChoose(null)}>
            Skip
          </Action>
        </Actions>
      </Dock>
    </>
  );
}

/** `runs` are the ids of the base and the new run, with a comma. */
export function BlindComparison({ runs }: { runs: string }): ReactNode {
  const project = useProject();
  const reviewer = useReviewer();
  const sitting = useSitting<BlindPair, Choice>({
    keyOf: ({ caseId }) => caseId,
    fetchPage: (cursor) => fetchBlindPairs(project, { runs, reviewer, cursor }),
    async save({ left, right }, choice) {
      await writePreference(project, { left, right, choice, reviewer });
      return () => writePreference(project, { left, right, choice: null, reviewer });
    },
  });
  const { deck, upcoming, past, writing, waiting = 0 } = sitting;
  const [pair] = upcoming;
  const [runId = ""] = runs.split(",");
  const last = past.at(-1);

  return (
    <Desk
      sitting={sitting}
      summary={
        waiting === 0 ? (
          <strong>No pair is left for you.</strong>
        ) : (
          <>
            <strong>{plural(waiting, "pair")} to choose between.</strong> The sides are shuffled for each
            pair.
          </>
        )
      }
      last={last && <span>{last.choice ? CHOSEN[last.choice] : "Skipped"}</span>}
      done={writing > 0 ? <LoadingState /> : <WinRateView runs={runs} />}
    >
      {pair && (
        <PairTurn
          key={pair.caseId}
          pair={pair}
          runs={runs}
          runId={runId}
          onChoose={(choice) => deck.choose(pair, choice)}
        />
      )}
      {upcoming.slice(1, AHEAD).map(({ caseId, left, right }) => (
        <Preload key={caseId} runId={runId} caseId={caseId} logId={left} otherLogId={right} />
      ))}
    </Desk>
  );
}
