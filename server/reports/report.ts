import type { GatedRun } from "../analysis/gate/gate-runs.ts";

/** What came of one suite. The terminal and every kind of report are drawn from a list of these. */
export interface SuiteReport {
  file: string;
  project: string;
  name: string;
  description?: string;
  hasGate: boolean;
  /** Empty where the suite could not be run. */
  runs: GatedRun[];
  url?: string;
  /** Why it could not be run, or stopped early. */
  error?: { code: string; message: string };
}

export function holds({ runs, error }: SuiteReport): boolean {
  return !error && runs.every(({ broken }) => broken.length === 0);
}
