import { allOf, anyOf, HAS_MORE, isAround, isEqual, isPresent, type Lookup } from "../search/facts.ts";
import { timeIn } from "./conditions.ts";
import { type Indexed, operandOf, type Scope } from "./operands.ts";
import type { Filter, Order, Value } from "./syntax.ts";

/** FTS5 cannot parse brackets that are nested much deeper. */
const DEEPEST = 10;
const DAY_MS = 86_400_000;

function joined(filter: Filter, word: "and" | "or"): Filter[] {
  return "parts" in filter && filter.is === word
    ? filter.parts.flatMap((part) => joined(part, word))
    : [filter];
}

function anyIfEach(lookups: (Lookup | undefined)[]): Lookup | undefined {
  return lookups.length > 0 && lookups.every((one) => one !== undefined) ? anyOf(lookups) : undefined;
}

function presence({ field, by }: Indexed): Lookup | undefined {
  return by.includes("presence") ? isPresent(field) : undefined;
}

function comparison(indexed: Indexed, operator: Order | "=", value: Value): Lookup | undefined {
  const { field, by, unless } = indexed;
  if (value === null || String(value) === unless) return undefined;
  if (operator === "=" && by.includes("value")) return isEqual(field, value);
  return typeof value === "number" && by.includes("band")
    ? isAround(field, operator, value)
    : presence(indexed);
}

function conditionOn(indexed: Indexed, filter: Filter): Lookup | undefined {
  if (filter.is === "among") return anyIfEach(filter.values.map((value) => comparison(indexed, "=", value)));
  if ("value" in filter) return comparison(indexed, filter.is, filter.value);
  return filter.is === "set" && indexed.unless === "false" ? isEqual(indexed.field, true) : presence(indexed);
}

/** What the index holds for every log that passes a filter. Undefined where it cannot rule any log out. */
export function lookupOf(scope: Scope, filter: Filter, depth = 0): Lookup | undefined {
  if ("parts" in filter) {
    if (depth > DEEPEST) return undefined;
    const parts = joined(filter, filter.is).map((part) => lookupOf(scope, part, depth + 1));
    if (filter.is === "or") return anyIfEach(parts);
    const known = parts.filter((part) => part !== undefined);
    return known.length > 0 ? allOf(known) : undefined;
  }
  // Of all that is negated, only `field != null` says what a log has.
  const asked = filter.is === "not" ? filter.part : filter;
  if (filter.is === "not" && !(asked.is === "among" && asked.values.includes(null))) return undefined;
  const indexed = "field" in asked ? operandOf(scope, asked.field).indexed : undefined;
  const lookup = indexed && (filter.is === "not" ? presence(indexed) : conditionOn(indexed, filter));
  return lookup && indexed?.isOneOfMany ? anyOf([lookup, HAS_MORE]) : lookup;
}

/** The first and the last millisecond that a condition's time stands for. A date is its whole day. */
function timesIn(scope: Scope, part: Filter): [number, number] | undefined {
  const [value, other] = part.is === "among" ? part.values : "value" in part ? [part.value] : [];
  if (value === undefined || other !== undefined || !("field" in part)) return undefined;
  const operand = operandOf(scope, part.field);
  const isDate = String(value).length === "2026-03-01".length;
  const time = operand.time || (isDate && operand === scope.operands.day) ? timeIn(value) : undefined;
  return time === undefined ? undefined : [time, isDate ? time + DAY_MS : time];
}

/** Times, in milliseconds, outside which no log passes a filter. */
export function periodOf(scope: Scope, filter: Filter): { from?: number; to?: number } {
  const period: { from?: number; to?: number } = {};
  for (const part of joined(filter, "and")) {
    const times = timesIn(scope, part);
    if (times && !part.is.startsWith("<")) period.from = Math.max(period.from ?? 0, times[0]);
    if (times && !part.is.startsWith(">")) period.to = Math.min(period.to ?? Infinity, times[1]);
  }
  return period;
}

/** A filter that asks for logs by id is answered by the index of ids. */
export function namesIds(scope: Scope, filter: Filter): boolean {
  return joined(filter, "and").some(
    (part) => part.is === "among" && operandOf(scope, part.field) === scope.operands.id,
  );
}
