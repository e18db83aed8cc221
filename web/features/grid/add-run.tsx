import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { Run } from "../../../shared/runs/run.ts";
import { Button } from "../../ui/button.tsx";
import { Menu, MenuLabel } from "../../ui/menu.tsx";
import { RunChoices } from "../runs/run-choices.tsx";
import { useGridView } from "./use-grid-view.ts";

export function AddRun({ dataset, runs }: { dataset: string; runs: Run[] }): ReactNode {
  const [{ runIds }, changeView] = useGridView();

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

  return (
    <Menu
      trigger={
        <Button>
          <Plus />
          Add run
        </Button>
      }
    >
      <MenuLabel>Runs of {dataset}</MenuLabel>
      <RunChoices
        dataset={dataset}
        chosenIds={runIds}
        lockedId={runs.length === 1 ? runs[0]?.id : undefined}
        onToggle={toggle}
      />
    </Menu>
  );
}
