import { messageOf, UserError } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import type { Environment } from "../../base/environment.ts";
import { holds, type SuiteReport } from "../../reports/report.ts";
import { OverBudget } from "../../runs/budget.ts";
import type { SuiteOutcome } from "../../runs/suite/run-suite.ts";
import { Interrupted } from "../common/interrupt.ts";
import { EXIT, note, say } from "../common/terminal.ts";

export function sayRecorded({ recorded }: SuiteOutcome): void {
  if (recorded) say(note.dim(`${recorded.file} now holds ${plural(recorded.replies, "reply", "replies")}.`));
}

/** What stopped a suite, for its report. A cost cap is told by the gate, and an unforeseen fault is thrown. */
export function errorOf(stoppedBy: unknown, environment: Environment): SuiteReport["error"] {
  if (!stoppedBy || stoppedBy instanceof OverBudget) return undefined;
  if (!(stoppedBy instanceof UserError || stoppedBy instanceof Interrupted)) throw stoppedBy;
  return { code: "stopped", message: environment.mask(messageOf(stoppedBy)) };
}

export function exitStatusOf(reports: SuiteReport[], signal: AbortSignal): number {
  if (reports.some(({ error }) => error)) return signal.aborted ? EXIT.interrupted : EXIT.cannotRun;
  return reports.every(holds) ? EXIT.holds : EXIT.fails;
}
