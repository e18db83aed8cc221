import { type ReactNode, useEffect, useState } from "react";
import type { QueueCounts, QueueMode } from "../../../../shared/review/queue.ts";
import { useProject } from "../../../paths.ts";
import { useReviewer } from "../../review/reviewer.tsx";
import { AHEAD } from "../deck.ts";
import { Desk } from "../desk.tsx";
import { Preload } from "../preload.tsx";
import { useSitting } from "../use-sitting.ts";
import { AnswerTurn } from "./answer-turn.tsx";
import { LastVerdict } from "./last-verdict.tsx";
import { QueueDone, QueueSummary } from "./queue-words.tsx";
import { useOfferedTags } from "./tag-field.tsx";
import { type Note, verdictSource } from "./verdicts.ts";

interface AnswerQueueProps {
  mode: QueueMode;
  runs: string | undefined;
  counts: QueueCounts;
}

export function AnswerQueue({ mode, runs, counts }: AnswerQueueProps): ReactNode {
  const sitting = useSitting(verdictSource({ project: useProject(), runs, reviewer: useReviewer(), mode }));
  const { deck, upcoming, past, waiting = 0 } = sitting;
  const [notes] = useState(() => new Map<string, Note>());
  const offeredTags = useOfferedTags(past.at(-1)?.choice?.tags);
  const [entry] = upcoming;
  const words = { mode, runs, counts, waiting };

  // A count that the sitting cannot explain means that a run or another reviewer has been at work.
  useEffect(() => {
    const { stored, writing } = deck.getState();
    if (mode === "queue" && writing === 0 && stored !== counts.waiting) deck.topUp();
  }, [deck, mode, counts.waiting]);

  return (
    <Desk
      sitting={sitting}
      summary={<QueueSummary {...words} />}
      last={<LastVerdict step={past.at(-1)} showsOthers={mode === "second"} />}
      done={<QueueDone {...words} />}
    >
      {entry && (
        <AnswerTurn
          key={entry.answerKey}
          entry={entry}
          blind={mode !== "queue"}
          notes={notes}
          offeredTags={offeredTags}
          onDecide={(decision) => deck.choose(entry, decision)}
        />
      )}
      {upcoming.slice(1, AHEAD).map(({ logId, caseId, run, previous }) => (
        <Preload key={logId} runId={run.id} caseId={caseId} logId={logId} otherLogId={previous?.logId} />
      ))}
    </Desk>
  );
}
