import {
  askingKeys,
  type CheckKey,
  checkListSchema,
  kindOfKey,
  nameChecks,
} from "../../../shared/checks/check.ts";
import { type CheckKind, CODE_KINDS } from "../../../shared/checks/check-kinds.ts";
import { describeProblem, validate } from "../../base/schema-problems.ts";
import { graded, type RuleMaker } from "../rule.ts";

/** These count in a group by their value, and any other check as 1 or 0. */
const BY_DEGREES: CheckKind[] = [
  ...CODE_KINDS,
  "similar",
  "token_f1",
  "bleu",
  "rouge",
  "promptfoo_rubric",
  "group",
];

export const group: RuleMaker<"group"> = async (members, setup) => {
  const { scope, folder, providers, judge } = setup;
  const parsed = validate(
    checkListSchema,
    members.map(({ weight: _, ...check }) => check),
  );
  if (parsed.problems) throw scope.error(parsed.problems.map(describeProblem).join(" "));
  // Loaded late, as that file loads this one.
  const { compileChecks } = await import("../compile.ts");
  const checks = await compileChecks(nameChecks(parsed.data), { scope, folder, providers, judge });

  return async (subject, call) => {
    const total = { weight: 0, value: 0 };
    const failures: string[] = [];
    for (const [index, check] of checks.entries()) {
      const weight = members[index]?.weight ?? 1;
      if (weight === 0 || check.definition.informational) continue;
      const score = await check.score(subject, call);
      if (!score) continue;
      const kind = kindOfKey(askingKeys(check.definition)[0] as CheckKey);
      total.weight += weight;
      total.value += weight * Number(BY_DEGREES.includes(kind) ? score.value : score.passed);
      if (!score.passed) failures.push(`${score.name}: ${score.reason}`);
    }
    if (total.weight === 0) return undefined;
    const value = total.value / total.weight;
    if (setup.check.threshold === undefined)
      return { holds: failures.length === 0, value, reason: failures.join("; ") || "every check passed" };
    const finding = graded("the weighted score", value, 1, setup);
    return { ...finding, reason: [finding.reason, ...failures].join("; ") };
  };
};
