import { canonicalJson, textOf } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";
import { compileList, compileTexts, compileValue, type Filled, isStructured } from "../check-value.ts";
import { compilePatterns, withinTimeLimit } from "../patterns.ts";
import { brief, compared, listed, quote, type Rule, type RuleMaker, type RuleSetup } from "../rule.ts";

/** An accent or an apostrophe can be typed in two ways that look the same. */
function fold(text: string, caseSensitive: boolean): string {
  return caseSensitive ? text.normalize() : text.normalize().toLowerCase().replaceAll("’", "'");
}

export const equals: RuleMaker<"equals"> = (value, { check, scope, inverted }) => {
  const accepted = compileList(value, scope);
  const whole = compileValue(value, scope);
  const plain = (item: unknown): string => fold(textOf(item).trim(), check.case_sensitive ?? true);

  return ({ output, variables }) => {
    const items = accepted(variables);
    if (items.length === 0) return undefined;
    const json = typeof output === "string" && /^\s*[[{]/.test(output) ? tryParseJson(output) : output;
    const isEqual = (item: unknown): boolean =>
      isStructured(item) && isStructured(json)
        ? plain(canonicalJson(item)) === plain(canonicalJson(json))
        : plain(item) === plain(output);
    // An answer that is itself a list is also compared with the list as a whole.
    const holds = items.some(isEqual) || (Array.isArray(json) && isEqual(whole(variables)));
    const shown = (item: unknown): string =>
      isStructured(item) ? brief(textOf(item)) : quote(textOf(item).trim());
    return compared(holds, shown(output), items.map(shown), inverted);
  };
};

function containing(texts: Filled<string[]>, need: "any" | "all", { check }: RuleSetup): Rule {
  const caseSensitive = check.case_sensitive ?? false;
  return ({ output, variables }) => {
    const wanted = texts(variables);
    if (wanted.length === 0) return undefined;
    const text = fold(textOf(output), caseSensitive);
    const found = wanted.filter((item) => text.includes(fold(item, caseSensitive)));
    const lacking = wanted.filter((item) => !found.includes(item));
    const holds = need === "any" ? found.length > 0 : lacking.length === 0;
    const reason = holds
      ? `contains ${listed(found.map(quote), "and")}`
      : `does not contain ${listed(lacking.map(quote), "or")}`;
    return { holds, reason, value: need === "all" ? found.length / wanted.length : undefined };
  };
}

/** A spreadsheet's cell cannot hold a list, so it may spell one as JSON or with commas. 1,200 stays whole. */
export function compileSeveral(value: unknown, { scope }: RuleSetup): Filled<string[]> {
  if (typeof value !== "string") return compileTexts(value, scope);
  const filled = compileValue(value, scope);
  return (variables) => {
    const given = filled(variables);
    const list = typeof given === "string" ? tryParseJson(given) : given;
    const items = Array.isArray(list) ? list : textOf(given).split(/(?<!\d),|,(?!\d{3}\b)/);
    return items.map((item) => textOf(item).trim()).filter(Boolean);
  };
}

export const contains: RuleMaker<"contains"> = (value, setup) => {
  if (Array.isArray(value) && value.length > 1 && !setup.inverted) {
    throw setup.scope.error("a list could mean one or all of its texts. Write contains_any or contains_all");
  }
  return containing(compileTexts(value, setup.scope), "any", setup);
};

export const containsAny: RuleMaker<"contains_any"> = (value, setup) =>
  containing(compileSeveral(value, setup), "any", setup);

export const containsAll: RuleMaker<"contains_all"> = (value, setup) =>
  containing(compileSeveral(value, setup), "all", setup);

export const regex: RuleMaker<"regex"> = (value, { check, scope }) => {
  const patterns = compilePatterns(String(value), scope, check.case_sensitive);
  return ({ output, variables }) => {
    const tried = patterns(variables);
    if (tried.length === 0) return undefined;
    const text = textOf(output);
    for (const pattern of tried) {
      const match = withinTimeLimit(() => text.matchAll(pattern).next().value);
      if (match)
        return { holds: true, reason: match[0] ? `found ${quote(match[0])}` : "matches the pattern" };
    }
    return { holds: false, reason: `nothing matches ${listed(tried.map(showPattern), "or")}` };
  };
};

export function showPattern(pattern: RegExp): string {
  return `/${brief(pattern.source)}/`;
}
