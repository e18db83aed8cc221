import { isInteger, isSafeNumber, parse } from "lossless-json";
import { LIMITS } from "../../shared/limits.ts";
import { isDeeperThan } from "../../shared/values.ts";

function keepDigits(digits: string): number | string {
  const fits = isInteger(digits) ? Number.isSafeInteger(Number(digits)) : isSafeNumber(digits);
  return fits ? Number(digits) : digits;
}

/** Parses JSON from outside. A number that a double cannot hold becomes text, so that it keeps every digit. */
export function parseJson(text: string, depth: number = LIMITS.jsonDepth): unknown {
  const value: unknown = JSON.parse(text);
  if (isDeeperThan(value, depth)) {
    throw new SyntaxError(`it is nested deeper than the limit of ${LIMITS.jsonDepth} levels`);
  }
  // The built-in parser is several times faster, and exact unless a number has 16 digits or a huge exponent.
  if (!/\d[\d.]{15}|\d[eE][+-]?\d{3}/.test(text)) return value;
  return parse(text, null, { parseNumber: keepDigits, onDuplicateKey: ({ newValue }) => newValue });
}

/** The value that a text spells as JSON, or undefined where it is not JSON. */
export function tryParseJson(text: string, depth?: number): unknown {
  try {
    return parseJson(text, depth);
  } catch {
    return undefined;
  }
}
