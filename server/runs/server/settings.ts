import type { JudgeSettings } from "../../../shared/checks/judge.ts";
import type { RunSettings } from "../../../shared/runs/suite.ts";
import type { StoredRun } from "../tables.ts";

/** The `runner` of a run that belongs to no one process. */
export const SERVER_RUNNER = "thumbwheel server";

export type ServerRunSettings = Omit<RunSettings, "concurrency"> & {
  /** Where set, the run is on one process at a time, which can then hold it to this. */
  concurrency?: number;
  cache: boolean;
  tags?: string[];
  /** For the cases' own checks. Each of the run's has its judge in its basis. */
  judge?: JudgeSettings;
  /**
   * The names of the checks that come from a suite that `--suite` named, and so may run code. Only a run that was
   * started on the server has this list, and its re-scorings.
   */
  suiteChecks?: string[];
};

export function isOnServer({ runner }: Pick<StoredRun, "runner">): boolean {
  return runner === SERVER_RUNNER;
}

export function settingsOf(run: StoredRun): ServerRunSettings {
  return run.settings as ServerRunSettings;
}

/** Whether a request gave this check to a run on the server, or to the one that a re-scoring is of. */
export function isCheckOfRequest(run: StoredRun, name: string): boolean {
  const { suiteChecks } = settingsOf(run);
  return suiteChecks !== undefined && !suiteChecks.includes(name);
}
