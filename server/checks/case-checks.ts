import { nameChecks } from "../../shared/checks/check.ts";
import type { CaseContent } from "../../shared/datasets/case.ts";
import { inputPreviewOf } from "../../shared/datasets/dataset-changes.ts";
import { UserError } from "../../shared/errors.ts";
import { clip, type Path } from "../../shared/values.ts";
import { DefinitionScope } from "../base/definition-scope.ts";
import { describeProblem } from "../base/schema-problems.ts";
import { compileChecks } from "./compile.ts";

/** The judge and its provider come from whichever suite runs the case. With no folder, code is refused. */
const ANY_SUITE = { providers: () => undefined, judge: { model: "any" } };

/** Finds the faults in cases' own checks before the cases are stored. `variables` are the dataset's. */
export async function validateCaseChecks(cases: CaseContent[], variables: string[]): Promise<void> {
  for (const item of cases) {
    const lists = [
      { checks: item.checks, path: ["checks"] as Path },
      ...item.turns.map(({ checks = [] }, index) => ({ checks, path: ["turns", index, "checks"] })),
    ];
    for (const { checks, path } of lists.filter(({ checks }) => checks.length > 0)) {
      const scope = new DefinitionScope({
        variables: [...new Set([...variables, ...Object.keys(item.columns)])],
        locate: (problem) =>
          new UserError(`Case "${clip(inputPreviewOf(item), 40)}": ${describeProblem(problem)}`),
      });
      await compileChecks(nameChecks(checks), { ...ANY_SUITE, scope: scope.at(...path) });
    }
  }
}
