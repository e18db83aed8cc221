import { textOf } from "../../../shared/values.ts";
import { compilePatterns, lastCapture } from "../patterns.ts";
import { listed, quote, type Rule, type RuleMaker, type RuleSetup } from "../rule.ts";
import { showPattern } from "./text.ts";

/** Hands `rule` the part of the output that the pattern picks out. */
export function extracting(source: string, rule: Rule, { check, checkScope, key }: RuleSetup): Rule {
  const scope = checkScope.at(key === "not_extract" ? key : "extract");
  const patterns = compilePatterns(source, scope, check.case_sensitive);
  return (subject, call) => {
    const tried = patterns(subject.variables);
    if (tried.length === 0) return undefined;
    for (const pattern of tried) {
      const output = lastCapture(pattern, textOf(subject.output));
      if (output !== undefined) return rule({ ...subject, output }, call);
    }
    const reason = `nothing matches ${listed(tried.map(showPattern), "or")}`;
    return { holds: false, reason, missing: key !== "not_extract" };
  };
}

export const extract: RuleMaker<"extract"> = (value, setup) =>
  extracting(value, ({ output }) => ({ holds: true, reason: `found ${quote(textOf(output))}` }), setup);
