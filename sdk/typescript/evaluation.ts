import { AssertionError } from "node:assert";
import { previewOf } from "../../shared/messages.ts";
import { clip } from "../../shared/values.ts";

/** What came of one case, once. */
export interface Result {
  caseId: string;
  repeat: number;
  logId: string;
  input: unknown;
  expected: unknown;
  output: unknown;
  status: "passed" | "failed" | "error" | "unscored";
  /** Why it did not pass. */
  reason: string | null;
}

export interface RunTotals {
  id: string;
  number: number;
  app: string;
  version: number;
  total: number;
  passed: number;
  failed: number;
  errors: number;
  unscored: number;
  /** passed / (passed + failed + errors), and null when that is 0 / 0. */
  passRate: number | null;
  /** The pass rate's 95% interval. */
  interval: [number, number] | null;
  review: { up: number; down: number; pending: number };
}

/** A finished run, with the totals that the server counted. */
export interface Evaluation extends RunTotals {
  /** Opens the run's grid. */
  url: string;
  /** In the cases' order. */
  results: Result[];
  /**
   * Throws, listing what failed, unless the pass rate is at least `minPassRate`. The default of 1 allows no
   * failure and no error. A run in which nothing was scored never passes.
   */
  assertPassed(gate?: { minPassRate?: number }): void;
}

const FAILURES_SHOWN = 10;

export function evaluationOf(run: RunTotals, url: string, results: Result[]): Evaluation {
  const { id, number, app, version, interval, review } = run;
  const { total, passed, failed, errors, unscored, passRate } = run;
  return {
    ...{ id, number, app, version, url, results },
    ...{ total, passed, failed, errors, unscored, passRate, interval, review },
    assertPassed({ minPassRate = 1 } = {}) {
      if (passRate !== null && passRate >= minPassRate) return;
      const brief = (value: unknown): string => clip(previewOf(value).replace(/\s+/g, " "), 120);
      const bad = results.filter(({ status }) => status === "failed" || status === "error");
      const lines = [
        passRate === null
          ? `${app} v${version}: nothing was scored.`
          : `${app} v${version}: ${passed} of ${total - unscored} passed, and the pass rate must be at least ${minPassRate}.`,
        ...bad
          .slice(0, FAILURES_SHOWN)
          .map(
            ({ status, input, caseId, output, reason }) =>
              `  ${status}: ${brief(input ?? caseId)} → ${brief(output)} (${brief(reason)})`,
          ),
        ...(bad.length > FAILURES_SHOWN ? [`  and ${bad.length - FAILURES_SHOWN} more`] : []),
        url,
      ];
      throw new AssertionError({ message: lines.join("\n") });
    },
  };
}
