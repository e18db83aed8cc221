import { ChevronDown, ChevronUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Run } from "../../../shared/runs/run.ts";
import { useLog } from "../../api/logs.ts";
import { useProject } from "../../paths.ts";
import { IconButton } from "../../ui/button.tsx";
import { Drawer } from "../../ui/drawer.tsx";
import { Pending } from "../../ui/states.tsx";
import { Faint } from "../../ui/text.tsx";
import { LogSections } from "../logs/log-sections.tsx";
import type { Answer } from "../review/edits.ts";
import { ReviewControls } from "../review/review-controls.tsx";
import { useReviewing } from "../review/reviewing.tsx";
import { runTitle } from "../runs/naming.ts";
import { CaseSection } from "./case-section.tsx";
import { useGridActions } from "./contexts.ts";
import { type Place, resultAt } from "./cursor.ts";
import type { Row } from "./use-grid-rows.ts";
import type { Spot } from "./use-grid-view.ts";

interface AnswerDrawerProps {
  spot: Spot;
  place: Place | undefined;
  runs: Run[];
  rows: Row[];
}

export function AnswerDrawer({ spot, place, runs, rows }: AnswerDrawerProps): ReactNode {
  const { move, closeDrawer } = useGridActions();
  const { current } = useReviewing();
  const { data: log, error, refetch } = useLog(useProject(), spot.logId);
  const row = place && rows[place.row];
  const result = place && resultAt(rows, place);
  const run = place ? runs[place.column] : runs.find(({ id }) => id === log?.runId);

  // The grid's result is there before the log is, but a link may open an answer whose row has not loaded.
  function findAnswer(): Answer | undefined {
    const known = { logId: spot.logId, answerKey: result?.answerKey ?? null, runNumber: run?.number ?? null };
    if (log) return log.error === null ? current({ ...known, review: log.review }, log.askedAt) : undefined;
    return row && result?.answerKey ? current({ ...known, review: result.review }, row.askedAt) : undefined;
  }
  const answer = findAnswer();

  const repeat = run && result && run.repeats > 1 ? `, repeat ${result.repeat + 1} of ${run.repeats}` : "";
  const title = run && (
    <>
      {runTitle(run)} <Faint>{`run ${run.number}${repeat}`}</Faint>
    </>
  );
  const actions = (
    <>
      {answer && <ReviewControls key={answer.logId} answer={answer} hasKeys />}
      <IconButton icon={ChevronUp} label="Previous answer" shortcut="K" onClick={() => move("up")} />
      <IconButton icon={ChevronDown} label="Next answer" shortcut="J" onClick={() => move("down")} />
    </>
  );

  return (
    <Drawer title={title ?? "Answer"} actions={actions} onClose={closeDrawer}>
      {log && (
        <div key={log.id}>
          <CaseSection caseId={spot.caseId} log={log} />
          <LogSections log={log} standing={answer?.review ?? null} />
        </div>
      )}
      {!log && <Pending error={error} onRetry={refetch} />}
    </Drawer>
  );
}
