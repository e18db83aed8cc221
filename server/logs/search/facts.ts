import { crc32 } from "node:zlib";
import { storable } from "../../db/kit.ts";
import type { Order } from "../filter/syntax.ts";

/** What to look up in the index: a word, a fact, or several. A word that ends in `*` is the start of one. */
export type Lookup = string | { needs: "all" | "any"; of: Lookup[] };

export const allOf = (parts: Lookup[]): Lookup => ({ needs: "all", of: parts });
export const anyOf = (parts: Lookup[]): Lookup => ({ needs: "any", of: parts });

/**
 * Beside a log's words, the index holds facts about it, such as its version, so that a filter need not read every
 * log. A fact only names candidates, to which the filter is then applied. So two facts may share a hash, and one
 * that no longer holds does no harm. They are stored: a change means indexing every log again.
 */
function fact(text: string): string {
  // No word starts with this sign.
  return `§${crc32(storable(text)).toString(36)}`;
}

export const isPresent = (field: string): string => fact(field);
export const isEqual = (field: string, value: unknown): string => fact(`${field}=${value}`);

/** A number is indexed by the band between two of these, which are the limits that people tend to ask about. */
const EDGES = [
  ...[0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9],
  ...[1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000],
];
const bandOf = (value: number): number => EDGES.findLastIndex((edge) => edge <= value) + 1;
const inBand = (field: string, band: number): string => fact(`${field}~${band}`);

export function isAround(field: string, operator: Order | "=", value: number): Lookup {
  const band = bandOf(value) - Number(operator === "<" && EDGES.includes(value));
  const first = operator.startsWith("<") ? 0 : band;
  const last = operator.startsWith(">") ? EDGES.length : band;
  return anyOf(Array.from({ length: last - first + 1 }, (_, step) => inBand(field, first + step)));
}

const MOST_NAMES = 200;
/** A log with more metadata keys or scores than are indexed is a candidate for any filter on them. */
export const HAS_MORE = fact("more");

export interface Described {
  projectId: number;
  /** Those of the log's own fields that are looked up by value, and by band. */
  texts: [field: string, value: unknown][];
  numbers: Record<string, number | null>;
  error: string | null;
  metadata: Record<string, unknown> | null;
  /** Not only the latest of each name, which would be wrong once that was deleted. */
  scores: { name: string; value: number | null }[];
}

export function factsOf({ projectId, texts, numbers, error, metadata, scores }: Described): string[] {
  const facts = [isEqual("project", projectId)];
  const addNumber = (field: string, value: unknown): void => {
    if (typeof value === "number") facts.push(inBand(field, bandOf(value)));
  };
  for (const [field, value] of texts) if (value !== null) facts.push(isEqual(field, value));
  for (const [field, value] of Object.entries(numbers)) addNumber(field, value);
  if (error !== null) facts.push(isPresent("error"));

  const entries = Object.entries(metadata ?? {});
  if (entries.length > MOST_NAMES || scores.length > MOST_NAMES) facts.push(HAS_MORE);
  for (const [key, value] of entries.slice(0, MOST_NAMES)) {
    const field = `metadata.${key}`;
    facts.push(isPresent(field), isEqual(field, typeof value === "string" ? value : JSON.stringify(value)));
    addNumber(field, value);
  }
  for (const { name, value } of scores.slice(0, MOST_NAMES)) {
    addNumber(`scores.${name}`, value);
    addNumber("score", value);
  }
  return facts;
}
