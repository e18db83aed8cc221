import { useMutation } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import type { Run } from "../../../shared/runs/run.ts";
import { startRun } from "../../api/runs.ts";
import { gridPath, useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { toastFault } from "../../ui/toasts.tsx";

/** A run on the server cannot be resumed, so it starts afresh, with what the cache kept of its answers. */
function needsRestart({ status, onServer, rescoredFrom }: Run): boolean {
  return status === "stopped" && onServer && !rescoredFrom;
}

/** Opens the same runs side by side, with a new one in place of each that stopped. */
export function RunAgain({ runs }: { runs: Run[] }): ReactNode {
  const project = useProject();
  const navigate = useNavigate();

  async function start(): Promise<void> {
    const started: Run[] = [];
    for (const { id, app, version, dataset, tags, repeats } of runs.filter(needsRestart)) {
      const request = { app: `${app}@${version}`, dataset, tags, repeats, checksFrom: id };
      started.push(await startRun(project, { ...request, batchId: started[0]?.batchId }));
    }
    await navigate(gridPath(project, [...runs.filter((run) => !needsRestart(run)), ...started]));
  }

  const again = useMutation({ mutationFn: start, onError: toastFault });
  if (!runs.some(needsRestart)) return null;
  return (
    <Button small disabled={again.isPending} onClick={() => again.mutate()}>
      <RotateCw /> Run again
    </Button>
  );
}
