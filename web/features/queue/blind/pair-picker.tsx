import { Scale } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Run } from "../../../../shared/runs/run.ts";
import { useRuns } from "../../../api/runs.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import layout from "../../../ui/layout.module.css";
import { SelectField } from "../../../ui/select.tsx";
import { EmptyState, Pending } from "../../../ui/states.tsx";
import { describeRun } from "../../runs/naming.ts";
import styles from "../desk.module.css";
import { useReviewView } from "../use-review-view.ts";

function options(runs: Run[]): ReactNode {
  return runs.map((run) => (
    <option key={run.id} value={run.id}>
      {describeRun(run)} · {[run.dataset, ...run.tags].join(", ")}
    </option>
  ));
}

/** Chooses the two runs of a blind comparison. It starts with the newest and the last other version on its cases. */
export function PairPicker(): ReactNode {
  const { data: runs, error, refetch } = useRuns(useProject());
  const [, changeView] = useReviewView();
  const [nextId, setNextId] = useState<string>();
  const [baseId, setBaseId] = useState<string>();
  if (!runs) return <Pending error={error} onRetry={refetch} />;

  // A re-scoring holds another run's answers.
  const answered = runs.filter(({ rescoredFrom }) => !rescoredFrom);
  const rivalsOf = (run: Run): Run[] =>
    answered.filter((other) => other !== run && other.dataset === run.dataset);
  const choices = answered.filter((run) => rivalsOf(run).length > 0);
  const next = choices.find(({ id }) => id === nextId) ?? choices[0];
  const rivals = next ? rivalsOf(next) : [];
  const isLikelyBase = ({ app, version, tags }: Run): boolean =>
    (app !== next?.app || version !== next.version) && tags.join() === next?.tags.join();
  const base = rivals.find(({ id }) => id === baseId) ?? rivals.find(isLikelyBase) ?? rivals[0];

  return (
    <div className={styles.scroller}>
      {next && base ? (
        <EmptyState
          icon={Scale}
          title="Which answers do people prefer?"
          description="Choose the better of two answers to each case, without knowing which run gave which."
        >
          <div className={layout.stack}>
            <SelectField label="New run" value={next.id} onChange={(event) => setNextId(event.target.value)}>
              {options(choices)}
            </SelectField>
            <SelectField label="Against" value={base.id} onChange={(event) => setBaseId(event.target.value)}>
              {options(rivals)}
            </SelectField>
            <Button variant="primary" onClick={() => changeView({ runs: `${base.id},${next.id}` })}>
              Start comparing
            </Button>
          </div>
        </EmptyState>
      ) : (
        <EmptyState
          icon={Scale}
          title="This needs two runs of one dataset"
          description="Change the prompt and run the suite again. You can then choose between the two runs' answers blind."
        />
      )}
    </div>
  );
}
