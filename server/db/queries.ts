import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Page } from "../../shared/api.ts";
import { UserError } from "../../shared/errors.ts";
import type { Reader } from "./types.ts";

export function* chunksOf<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function countWhere(condition: SQLWrapper | undefined): SQL<number> {
  return sql`count(*) filter (where ${condition ?? sql`true`})`.mapWith(Number);
}

/** The sum as a number on both databases, or null where there is nothing to add. */
export function sumOf(column: SQLWrapper): SQL<number | null> {
  return sql`sum(${column})`.mapWith(Number);
}

/** Whether a text column holds `text`, in any letter case. Nothing in `text` is a wildcard. */
export function holdsText(db: Reader, column: SQLWrapper, text: string): SQL {
  // SQLite's upper() knows only ASCII, and is several times as fast as the lower() that knows every letter.
  if (db.dialect === "sqlite" && /^[ -~]*$/.test(text))
    return sql`instr(upper(${column}), upper(${text})) > 0`;
  const find = sql.raw(db.dialect === "sqlite" ? "instr" : "strpos");
  return sql`${find}(lower(${column}), lower(${text.replaceAll("\0", "\ufffd")})) > 0`;
}

/** As `holdsText`, for a JSON column, where quotes and newlines are stored escaped. */
export function jsonHoldsText(db: Reader, column: SQLWrapper, text: string): SQL {
  return holdsText(db, column, JSON.stringify(text).slice(1, -1));
}

/** The page in `rows`, which were fetched with a limit one greater to learn whether more follow. */
export function pageOf<Row>(rows: Row[], limit: number, keyOf: (row: Row) => number[]): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, nextCursor: rows.length > limit && last ? keyOf(last).join("_") : null };
}

/** The key that `pageOf` put in a cursor, or an empty list for the first page. */
export function cursorKey(cursor: string | undefined, length = 1): number[] {
  if (!cursor) return [];
  const key = cursor.split("_").map(Number);
  if (key.length === length && key.every(Number.isSafeInteger)) return key;
  throw new UserError(`"${cursor}" is not a cursor of this list. Pass on the nextCursor of the page before.`);
}
