import { setFlagsFromString } from "node:v8";
import { messageOf, UserError } from "../../../shared/errors.ts";
import type { DefinitionScope } from "../../base/definition-scope.ts";
import { withinTime } from "../../base/time-limit.ts";
import { compileTexts, type Filled, isTemplated } from "../check-value.ts";
import { brief, listed } from "../rule.ts";

// A pattern such as (a+)+$ then moves to a linear-time engine. That engine lacks the i flag, look-ahead and
// back-references, so the time-out below covers the rest.
setFlagsFromString("--enable-experimental-regexp-engine-on-excessive-backtracks");

const TIME_LIMIT_MS = 1000;
const TOO_SLOW = `The pattern took more than ${TIME_LIMIT_MS / 1000} s on this answer. Avoid a repeat within a repeat, as in (a+)+.`;

export function withinTimeLimit<Value>(work: () => Value): Value {
  return withinTime(TIME_LIMIT_MS, work, () => new UserError(TOO_SLOW));
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

function patternOf(source: string, caseSensitive: boolean): RegExp {
  const [prefix = "", leading = ""] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  const flags = new Set(`g${leading}${caseSensitive ? "" : "i"}${/\\[pP]\{/.test(source) ? "u" : ""}`);
  try {
    return new RegExp(source.slice(prefix.length), [...flags].join(""));
  } catch (error) {
    const cause = messageOf(error).split(": ").at(-1)?.toLowerCase();
    throw new UserError(
      `/${source}/ is not a valid pattern: ${cause}. Put a backslash before any of ( ) [ ] + * ? that is plain text`,
    );
  }
}

/** A variable within a pattern stands for its own text. A variable alone holds a pattern, or a list of them. */
export function compilePatterns(
  source: string,
  scope: DefinitionScope,
  caseSensitive = true,
): Filled<RegExp[]> {
  const texts = compileTexts(source, scope, escapePattern);
  const fill: Filled<RegExp[]> = (variables) =>
    texts(variables).map((text) => patternOf(text, caseSensitive));
  if (!isTemplated(source)) {
    const patterns = scope.attempt(() => fill({}));
    return () => patterns;
  }
  if (!source.includes("{%"))
    scope.attempt(() => patternOf(source.replace(/\{\{.*?\}\}/gs, "1"), caseSensitive));
  return fill;
}

/** The last match's first group, or the whole match where there is no group. */
export function lastCapture(pattern: RegExp, text: string): string | undefined {
  return withinTimeLimit(() => {
    let last: RegExpExecArray | undefined;
    // A pattern such as (.*) also matches the nothing at the very end.
    for (const match of text.matchAll(pattern)) if (match[0] || !last) last = match;
    return last && (last.slice(1).find((group) => group !== undefined) ?? last[0]);
  });
}

export function noMatch(patterns: RegExp[]): string {
  const shown = patterns.map(({ source }) => `/${brief(source)}/`);
  return `nothing matches ${listed(shown, "or")}`;
}
