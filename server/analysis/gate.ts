import { formatRate, plural } from "../../shared/format.ts";
import type { Gate, GateFailure } from "../../shared/gate.ts";
import type { Run } from "../../shared/run.ts";

function withoutGate({ failed, errors, passRate }: Run, hasChecks: boolean): GateFailure[] {
  const failures: GateFailure[] = [];
  if (failed > 0) failures.push({ rule: "failed", message: `${plural(failed, "answer")} failed` });
  if (errors > 0) failures.push({ rule: "errors", message: `${plural(errors, "case")} ended in an error` });
  if (hasChecks && passRate === null) {
    failures.push({
      rule: "unscored",
      message: "the checks scored nothing, as their values are blank for every case",
    });
  }
  return failures;
}

/** The rules that a run breaks. With no gate, any failure or error breaks one. */
export function judgeRun(run: Run, gate: Gate | undefined, hasChecks: boolean): GateFailure[] {
  const least = gate?.min_pass_rate;
  if (least === undefined) return withoutGate(run, hasChecks);
  if (run.passRate !== null && run.passRate >= least) return [];
  const scored = run.passed + run.failed + run.errors;
  const found =
    run.passRate === null
      ? "nothing was scored"
      : `${run.passed} of ${scored} passed (${formatRate(run.passRate)})`;
  return [{ rule: "min_pass_rate", message: `${found}, and min_pass_rate is ${least}` }];
}
