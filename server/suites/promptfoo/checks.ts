import type { CheckDefinition } from "../../../shared/checks/check.ts";
import { CODE_KINDS } from "../../../shared/checks/check-kinds.ts";
import { canonicalJson } from "../../../shared/values.ts";
import { numbered } from "../conversion/names.ts";
import type { ConvertedCheck } from "./assertions.ts";

interface PlacedChecks {
  ofSuite: ConvertedCheck[];
  /** By the case's id. */
  ofCase: Map<string, CheckDefinition[]>;
}

/** A stored case may run no code and read no environment. */
function needsSuite(check: CheckDefinition): boolean {
  return (
    check.transform !== undefined ||
    CODE_KINDS.some((kind) => kind in check || `not_${kind}` in check) ||
    (check.model ?? "").includes("${") ||
    (check.group ?? check.not_group ?? []).some((member) => needsSuite(member as CheckDefinition))
  );
}

/** A check that every case has becomes the suite's, and so does code. Any other stays with its case. */
export function placeChecks(byCase: Map<string, ConvertedCheck[]>): PlacedChecks {
  const uses = new Map<string, { converted: ConvertedCheck; ids: Set<string> }>();
  for (const [id, checks] of byCase) {
    for (const converted of checks) {
      const key = canonicalJson(converted.check);
      const use = uses.get(key) ?? { converted, ids: new Set() };
      use.ids.add(id);
      uses.set(key, use);
    }
  }
  const shared = new Map(
    [...uses].filter(([, { converted, ids }]) => ids.size === byCase.size || needsSuite(converted.check)),
  );
  const nameInSuite = numbered();
  const ofSuite = [...shared.values()].map(({ converted, ids }) => {
    const { check } = converted;
    const only = ids.size < byCase.size && { only: { ids: [...ids] } };
    return { ...converted, check: { ...check, name: nameInSuite(check.name), ...only } };
  });
  const taken = new Set(ofSuite.map(({ check }) => check.name));
  const ofCase = [...byCase].map(([id, checks]) => {
    const nameInCase = numbered(taken);
    const own = checks.filter(({ check }) => !shared.has(canonicalJson(check)));
    return [id, own.map(({ check }) => ({ ...check, name: nameInCase(check.name) }))] as const;
  });
  return { ofSuite, ofCase: new Map(ofCase) };
}
