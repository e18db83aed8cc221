import { unescape as unescapePercents } from "node:querystring";
import { UserError } from "../../shared/errors.ts";
import { isRecord } from "../../shared/values.ts";
import { type Fields, fieldsOf } from "./document.ts";

/** The keys that a `$ref` leads through. Undefined where it points outside the document. */
function keysOf(reference: string): string[] | undefined {
  if (!reference.startsWith("#/")) return undefined;
  return reference
    .slice(2)
    .split("/")
    .map((key) => unescapePercents(key).replaceAll("~1", "/").replaceAll("~0", "~"));
}

function valueUnder(document: Fields, keys: string[]): unknown {
  let found: unknown = document;
  for (const key of keys) {
    if (typeof found !== "object" || found === null || !Object.hasOwn(found, key)) return undefined;
    found = (found as Fields)[key];
  }
  return found;
}

export function targetOf(document: Fields, reference: string): unknown {
  const keys = keysOf(reference);
  if (!keys) {
    const remedy = "Bundle the document into one file";
    throw new UserError(`$ref "${reference}" points outside the document, and is not followed. ${remedy}`);
  }
  const target = valueUnder(document, keys);
  if (target === undefined) throw new UserError(`$ref "${reference}" leads nowhere in the document`);
  return target;
}

/** An object with its `$ref` followed. Its own fields win over those that it points to. */
export function resolved(document: Fields, value: unknown, seen: string[] = []): Fields {
  const { $ref: reference, ...own } = fieldsOf(value);
  if (typeof reference !== "string") return own;
  if (seen.includes(reference)) throw new UserError(`$ref "${reference}" points to itself`);
  return { ...resolved(document, targetOf(document, reference), [...seen, reference]), ...own };
}

function referencesIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  const own = isRecord(value) && typeof value.$ref === "string" ? [value.$ref] : [];
  return [...own, ...Object.values(value).flatMap(referencesIn)];
}

function pick(value: unknown, places: string[][]): unknown {
  if (!isRecord(value) || places.some((keys) => keys.length === 0)) return value;
  const kept = Object.entries(value).flatMap(([key, item]) => {
    const within = places.filter(([first]) => first === key).map((keys) => keys.slice(1));
    return within.length > 0 ? [[key, pick(item, within)]] : [];
  });
  return Object.fromEntries(kept);
}

/** A document with only these places, and all that their references reach. */
export function cutTo(document: Fields, places: string[][]): Fields {
  const kept = new Map(places.map((keys) => [JSON.stringify(keys), keys]));
  // A Map's iterator also visits what is added on the way.
  for (const place of kept.values()) {
    // With its own key, as the place may itself be a `$ref`.
    for (const reference of referencesIn({ [place.at(-1) ?? ""]: valueUnder(document, place) })) {
      const keys = keysOf(reference);
      if (keys) kept.set(JSON.stringify(keys), keys);
    }
  }
  return fieldsOf(pick(document, [...kept.values()]));
}
