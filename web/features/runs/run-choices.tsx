import type { ReactNode } from "react";
import { formatRate } from "../../../shared/format.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { useRuns } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import layout from "../../ui/layout.module.css";
import { MenuChoice, MenuItem, MenuLabel } from "../../ui/menu.tsx";
import { Faint, Time } from "../../ui/text.tsx";
import { runTitle } from "./naming.ts";
import styles from "./run-choices.module.css";

interface RunChoicesProps {
  /** Without it, every run of the project is offered. */
  dataset?: string;
  chosenIds: string[];
  /** Choosing one closes the menu. */
  single?: boolean;
  /** The only chosen run, where that must stay chosen. */
  lockedId?: string;
  onToggle: (run: Run) => void;
}

/** The items of a menu that chooses runs, newest first. */
export function RunChoices({ dataset, chosenIds, single, lockedId, onToggle }: RunChoicesProps): ReactNode {
  const { data: runs, error, hasNextPage, fetchNextPage } = useRuns(useProject(), dataset);
  if (!runs) return <MenuLabel>{error?.message ?? "Loading runs…"}</MenuLabel>;
  const isFull = chosenIds.length >= LIMITS.runsInGrid;
  return (
    <>
      {isFull && <MenuLabel>At most {LIMITS.runsInGrid} runs at once</MenuLabel>}
      {runs.map((run) => (
        <MenuChoice
          key={run.id}
          staysOpen={!single}
          checked={chosenIds.includes(run.id)}
          disabled={chosenIds.includes(run.id) ? run.id === lockedId : isFull}
          onSelect={() => onToggle(run)}
        >
          <span className={styles.choice}>
            {runTitle(run)}
            <span className={layout.caption}>
              Run {run.number} · {dataset === undefined && `${run.dataset} · `}
              <Time value={run.createdAt} />
            </span>
          </span>
          <Faint>{formatRate(run.passRate)}</Faint>
        </MenuChoice>
      ))}
      {hasNextPage && (
        <MenuItem staysOpen onSelect={() => fetchNextPage()}>
          Show older runs
        </MenuItem>
      )}
    </>
  );
}
