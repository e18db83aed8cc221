import { stageOf } from "../../../shared/format.ts";
import type { ResultStatus } from "../../../shared/runs/run.ts";
import { checkChanges, checkWarning } from "./check-changes.ts";
import type { CaseOutcome, Outcomes } from "./outcomes.ts";
import { type Answer, type Snapshot, type SnapshotCase, statusOfAnswer } from "./snapshot.ts";

/** Two runs, made comparable. */
export interface Pairing {
  before: Outcomes;
  after: Outcomes;
  warnings: string[];
  /** The status of a further answer to a case, by the checks on which that case is compared. */
  statusOf(caseId: string, answer: Answer): ResultStatus;
}

/** Whether a run scored a case with a check or, where its app gave no answer, would have. */
function checksRunIn({ cases, checks }: Snapshot): (caseId: string, check: string) => boolean {
  const answers = new Map(cases.map((item) => [item.id, item.answers]));
  return (id, check) =>
    answers.get(id)?.some((answer) => Object.hasOwn(answer === "error" ? checks : answer, check)) ?? false;
}

/** Runs with different tags are compared on the cases and checks that both ran: leaving a judge out fixes nothing. */
export function pairUp(base: Snapshot, next: Snapshot): Pairing {
  const isOneStage = base.tags.join() === next.tags.join();
  const sides = [base, next].map(({ cases }) => new Set(cases.map(({ id }) => id)));
  const ranIn = isOneStage ? [] : [base, next].map(checksRunIn);
  const statusOf: Pairing["statusOf"] = (id, answer) =>
    statusOfAnswer(answer, (check) => ranIn.every((ran) => ran(id, check)));

  const outcomeOf = ({ id, hash, answers }: SnapshotCase): [string, CaseOutcome] => {
    const statuses = answers.map((answer) => statusOf(id, answer));
    const count = (status: ResultStatus): number => statuses.filter((other) => other === status).length;
    const passed = count("passed");
    return [id, { hash, passed, scored: passed + count("failed"), errors: count("error") }];
  };
  const outcomesOf = ({ cases }: Snapshot): Outcomes =>
    new Map(cases.filter(({ id }) => isOneStage || sides.every((side) => side.has(id))).map(outcomeOf));

  const stages = `The base ran ${stageOf(base.tags)} and the new run ${stageOf(next.tags)}`;
  return {
    before: outcomesOf(base),
    after: outcomesOf(next),
    statusOf,
    warnings: [
      ...(isOneStage ? [] : [`${stages}, so only the cases and checks in both are compared.`]),
      // Between stages, it is to be expected that a check runs on one side only.
      ...checkChanges(base.checks, next.checks)
        .filter(({ change }) => isOneStage || change === "changed")
        .map(checkWarning),
    ],
  };
}
