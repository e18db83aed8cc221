import type { NamedCheck } from "../../../shared/checks/check.ts";
import { canonicalJson, textOf } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";
import {
  compileList,
  compileSeveral,
  compileTexts,
  compileValue,
  type Filled,
  isOneVariable,
  isStructured,
} from "../check-value.ts";
import { brief, compared, listed, quote, type Rule, type RuleMaker, type RuleSetup } from "../rule.ts";
import { compilePatterns, noMatch, withinTimeLimit } from "../text/patterns.ts";
import { fold, looseWords } from "../text/words.ts";

function trimmed(value: unknown, { trim = true, path }: NamedCheck): string {
  const text = value === null && path !== undefined ? "null" : textOf(value);
  return trim ? text.trim() : text;
}

export const equals: RuleMaker<"equals"> = (value, { check, scope, inverted }) => {
  // Written out, an empty list is no blank but a value to ask for, and so is null at a path.
  const isEmpty =
    (Array.isArray(value) && value.length === 0) || (value === null && check.path !== undefined);
  const accepted = isEmpty ? () => [value ?? "null"] : compileList(value, scope);
  const whole = compileValue(value, scope);
  const plain = (item: unknown): string => {
    const text = trimmed(item, check);
    // An answer such as "+" has no words left, and must not equal every other such answer.
    return (check.loose && looseWords(text).join(" ")) || fold(text, check.case_sensitive ?? !check.loose);
  };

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
      isStructured(item) ? brief(textOf(item)) : quote(trimmed(item, check));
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

export const contains: RuleMaker<"contains"> = (value, setup) => {
  if (Array.isArray(value) && value.length > 1 && !setup.inverted) {
    throw setup.scope.error("a list could mean one or all of its texts. Write contains_any or contains_all");
  }
  const texts = compileTexts(value, setup.scope);
  // Spaces that the suite spells out are meant, but those around a spreadsheet's cell are slips.
  const isTrimmed = setup.check.trim !== false && typeof value === "string" && isOneVariable(value);
  return containing(
    isTrimmed ? (variables) => texts(variables).map((text) => text.trim()) : texts,
    "any",
    setup,
  );
};

export const containsAny: RuleMaker<"contains_any"> = (value, setup) =>
  containing(compileSeveral(value, setup.scope), "any", setup);

export const containsAll: RuleMaker<"contains_all"> = (value, setup) =>
  containing(compileSeveral(value, setup.scope), "all", setup);

function atEdge(edge: "start" | "end"): RuleMaker<"starts_with" | "ends_with"> {
  return (value, { check, scope }) => {
    const texts = compileTexts(value, scope);
    const plain = (item: unknown): string => fold(trimmed(item, check), check.case_sensitive ?? true);
    return ({ output, variables }) => {
      const accepted = texts(variables);
      if (accepted.length === 0) return undefined;
      const text = plain(output);
      const found = accepted.find((item) => text[`${edge}sWith`](plain(item)));
      if (found !== undefined) return { holds: true, reason: `${edge}s with ${quote(found)}` };
      return { holds: false, reason: `does not ${edge} with ${listed(accepted.map(quote), "or")}` };
    };
  };
}

export const startsWith = atEdge("start");
export const endsWith = atEdge("end");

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
    return { holds: false, reason: noMatch(tried) };
  };
};
