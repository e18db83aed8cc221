import { askingKeys, type CheckKey, kindOfKey, type NamedCheck } from "../../shared/checks/check.ts";
import { CODE_KINDS, PART_KINDS } from "../../shared/checks/check-kinds.ts";
import type { Score } from "../../shared/checks/score.ts";
import type { CaseVariables } from "../../shared/datasets/case.ts";
import { basisOf } from "./basis.ts";
import { compileList, isTemplated } from "./check-value.ts";
import { MAKERS } from "./makers.ts";
import type { Finding, Rule, RuleSetup } from "./rule.ts";
import { onPart } from "./rules/parts.ts";
import { onTransformed } from "./rules/scripts.ts";
import type { Check, CheckSetup } from "./types.ts";

async function compileRule(setup: RuleSetup): Promise<Rule> {
  const { check, key, scope } = setup;
  const kind = kindOfKey(key);
  const value = check[key];
  const rule = await (MAKERS[kind] as (value: unknown, setup: RuleSetup) => Rule | Promise<Rule>)(
    value,
    setup,
  );
  const parts = PART_KINDS.filter((part) => part !== key && check[part] !== undefined);
  const narrowed = parts.reduceRight(
    (inner, part) => onPart(part, check[part] as string, inner, setup),
    rule,
  );
  const varies = [value].flat().some((item) => typeof item === "string" && isTemplated(item));
  if (parts.length === 0 || CODE_KINDS.includes(kind) || !varies) return narrowed;
  // A case for which the value is blank stays skipped, whether or not its answer has the part.
  const values = compileList(value, scope);
  return (subject, call) => (values(subject.variables).length > 0 ? narrowed(subject, call) : undefined);
}

function compileOnly({ check: { only }, checkScope }: RuleSetup): (variables: CaseVariables) => boolean {
  if (!only) return () => true;
  const texts = (value: unknown): string[] => [value ?? []].flat().map(String);
  const lowered = (value: unknown): string[] => texts(value).map((text) => text.toLowerCase());
  const [ids, tags] = [new Set(texts(only.ids)), new Set(lowered(only.tags))];
  if (ids.size === 0) checkScope.at("only", "tags").requireVariable("tags");
  return (variables) => ids.has(variables.id) || lowered(variables.tags).some((tag) => tags.has(tag));
}

function scoreOf(finding: Finding, { check, inverted }: RuleSetup): Score {
  const { value = Number(finding.holds), missing, verbatim, votes } = finding;
  const score = {
    name: check.name,
    source: "check",
    reason: finding.reason,
    ...(votes && { votes }),
  } as const;
  if (missing) return { value: 0, passed: false, ...score };
  const holds = check.threshold === undefined || finding.settled ? finding.holds : value >= check.threshold;
  if (!inverted) return { value, passed: holds, ...score };
  const reason =
    finding.holds && holds && !verbatim ? `${finding.reason}, which is not allowed` : finding.reason;
  // A higher value is better for every check, so that means and trends all read the same way.
  return { ...score, value: 1 - value, passed: !holds, reason };
}

/** Finds every fault in the definitions now, before any model is called. */
export async function compileChecks(definitions: NamedCheck[], setup: CheckSetup): Promise<Check[]> {
  const checks: Check[] = [];
  for (const [index, check] of definitions.entries()) {
    const key = askingKeys(check)[0] as CheckKey;
    const checkScope = setup.scope.at(index);
    const inverted = key.startsWith("not_");
    const ruleSetup = { ...setup, check, key, inverted, checkScope, scope: checkScope.at(key) };
    const applies = compileOnly(ruleSetup);
    const rule = await onTransformed(await compileRule(ruleSetup), ruleSetup);
    checks.push({
      definition: check,
      basis: await basisOf(check, setup),
      async score(subject, call) {
        const finding = applies(subject.variables) ? await rule(subject, call) : undefined;
        return finding && scoreOf(finding, ruleSetup);
      },
    });
  }
  return checks;
}
