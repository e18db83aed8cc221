import { askingKeys, type CheckDefinition, kindOfKey } from "../checks/check.ts";
import { JUDGE_KINDS, type JudgeKind } from "../checks/check-kinds.ts";

/** A check and, for a group, every check within it. */
export function withMembers(check: CheckDefinition): CheckDefinition[] {
  const members = (check.group ?? check.not_group ?? []) as CheckDefinition[];
  return [check, ...members.flatMap(withMembers)];
}

/** Nothing for a rule, for code and for a group. */
export function judgeKindOf(check: CheckDefinition): JudgeKind | undefined {
  return askingKeys(check)
    .map(kindOfKey)
    .find((kind): kind is JudgeKind => JUDGE_KINDS.includes(kind));
}

/** Whether a model's opinion goes into this check's verdict. */
export function isJudge(check: CheckDefinition): boolean {
  return withMembers(check).some(
    (one) => judgeKindOf(one) || "promptfoo_rubric" in one || "not_promptfoo_rubric" in one,
  );
}

/** The key that holds a judge's own words. A ready judge, such as `grounded`, has none. */
export function wordingKeyOf(check: CheckDefinition): "judge" | "not_judge" | undefined {
  return (["judge", "not_judge"] as const).find((key) => key in check);
}
