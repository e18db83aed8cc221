import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { formatRate } from "../../../shared/format.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { useRuns } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Menu, MenuChoice, MenuItem, MenuLabel } from "../../ui/menu.tsx";
import { Faint, Time } from "../../ui/text.tsx";
import { runTitle } from "../runs/naming.ts";
import styles from "./grid.module.css";
import { useGridView } from "./use-grid-view.ts";

interface RunPickerProps {
  dataset: string;
  runs: Run[];
}

function RunChoices({ dataset, runs }: RunPickerProps): ReactNode {
  const { data: choices, error, hasNextPage, fetchNextPage } = useRuns(useProject(), dataset);
  const [{ runIds }, changeView] = useGridView();
  const isFull = runIds.length >= LIMITS.runsInGrid;

  function toggle({ id, number }: Run): void {
    // An older run goes to the left of the newer ones, where a comparison expects its base.
    const newer = runIds.indexOf(runs.find((run) => run.number > number)?.id ?? "");
    changeView({
      runIds: runIds.includes(id)
        ? runIds.filter((other) => other !== id)
        : runIds.toSpliced(newer < 0 ? runIds.length : newer, 0, id),
      open: null,
    });
  }

  if (!choices) return <MenuLabel>{error?.message ?? "Loading runs…"}</MenuLabel>;
  return (
    <>
      <MenuLabel>
        {isFull ? `At most ${LIMITS.runsInGrid} runs fit side by side` : `Runs of ${dataset}`}
      </MenuLabel>
      {choices.map((run) => {
        const checked = runIds.includes(run.id);
        return (
          <MenuChoice
            key={run.id}
            staysOpen
            checked={checked}
            disabled={checked ? runs.length === 1 : isFull}
            onSelect={() => toggle(run)}
          >
            <span className={styles.choice}>
              {runTitle(run)}
              <small>
                Run {run.number} · <Time value={run.createdAt} />
              </small>
            </span>
            <Faint>{formatRate(run.passRate)}</Faint>
          </MenuChoice>
        );
      })}
      {hasNextPage && (
        <MenuItem staysOpen onSelect={() => fetchNextPage()}>
          Show older runs
        </MenuItem>
      )}
    </>
  );
}

export function RunPicker(props: RunPickerProps): ReactNode {
  return (
    <Menu
      trigger={
        <Button>
          <Plus />
          Add run
        </Button>
      }
    >
      <RunChoices {...props} />
    </Menu>
  );
}
