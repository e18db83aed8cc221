import type { ReactNode } from "react";
import { plural } from "../../../shared/format.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { cancelRun } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { runTitle } from "./naming.ts";

export function canCancel({ onServer, status }: Run): boolean {
  return onServer && status === "running";
}

export function CancelRunDialog({ run, onClose }: { run: Run; onClose: () => void }): ReactNode {
  const project = useProject();
  return (
    <FormDialog
      title={`Cancel run ${run.number}?`}
      description={`${runTitle(run)} has ${plural(run.remaining, "answer")} to go. Those that have arrived are kept, and you can run it again.`}
      action="Cancel run"
      dismissal="Keep running"
      danger
      onSubmit={() => cancelRun(project, run.id)}
      onClose={onClose}
    />
  );
}
