import { askingKeys, type CheckKey, type CheckKind, type NamedCheck } from "../../shared/check.ts";
import type { Score } from "../../shared/score.ts";
import { compileList } from "./check-value.ts";
import type { Finding, Rule, RuleMaker, RuleSetup } from "./rule.ts";
import { extract, extracting } from "./rules/extract.ts";
import { number } from "./rules/number.ts";
import { contains, containsAll, containsAny, equals, regex } from "./rules/text.ts";
import type { Check, CheckSetup } from "./types.ts";

const MAKERS: { [Kind in CheckKind]: RuleMaker<Kind> } = {
  equals,
  contains,
  contains_any: containsAny,
  contains_all: containsAll,
  regex,
  number,
  extract,
};

async function compileRule(setup: RuleSetup): Promise<Rule> {
  const { check, key, scope } = setup;
  const kind = key.replace(/^not_/, "") as CheckKind;
  const rule = await (MAKERS[kind] as (value: unknown, setup: RuleSetup) => Rule)(check[key], setup);
  if (check.extract === undefined || kind === "extract") return rule;
  const narrowed = extracting(check.extract, rule, setup);
  const values = compileList(check[key], scope);
  // A case that the check skips stays skipped, whether or not its answer has the part.
  return (subject, call) => (values(subject.variables).length > 0 ? narrowed(subject, call) : undefined);
}

function scoreOf(finding: Finding, { check, inverted }: RuleSetup): Score {
  const { holds, value = Number(holds), reason, missing } = finding;
  const score = { name: check.name, source: "check" } as const;
  if (missing) return { ...score, value: 0, passed: false, reason };
  if (!inverted) return { ...score, value, passed: holds, reason };
  return {
    ...score,
    value: 1 - value,
    passed: !holds,
    reason: holds ? `${reason}, which is not allowed` : reason,
  };
}

/** Finds every fault in the definitions now, before any model is called. */
export async function compileChecks(definitions: NamedCheck[], setup: CheckSetup): Promise<Check[]> {
  const checks: Check[] = [];
  for (const [index, check] of definitions.entries()) {
    const key = askingKeys(check)[0] as CheckKey;
    const checkScope = setup.scope.at(index);
    const ruleSetup = {
      ...setup,
      check,
      key,
      inverted: key.startsWith("not_"),
      checkScope,
      scope: checkScope.at(key),
    };
    const rule = await compileRule(ruleSetup);
    checks.push({
      definition: check,
      async score(subject, call) {
        const finding = await rule(subject, { ...call, step: () => {} });
        return finding && scoreOf(finding, ruleSetup);
      },
    });
  }
  return checks;
}
