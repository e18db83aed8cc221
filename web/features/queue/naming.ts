import { versionLabel } from "../../../shared/format.ts";
import type { QueueRun } from "../../../shared/review/queue.ts";

/** `tutor v3`, unless the run has been given a name. */
export function titleOf(run: QueueRun): string {
  return run.name ?? versionLabel(run);
}

/** `tutor v3, run 7`. */
export function describeRun(run: QueueRun): string {
  return `${titleOf(run)}, run ${run.number}`;
}
