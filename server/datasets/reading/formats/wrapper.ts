import { UserError } from "../../../../shared/errors.ts";
import { isMessages } from "../../../../shared/messages.ts";
import { isRecord } from "../../../../shared/values.ts";
import { quotedList } from "../remedies.ts";
import type { IsKnownColumn } from "../types.ts";

const LIST_KEYS = ["cases", "data", "items", "examples", "rows", "records", "samples", "tests", "logs"];

/** As a data frame is saved by default: `{"question": {"0": …, "1": …}, "answer": {"0": …, "1": …}}`. */
function isByColumn(value: Record<string, unknown>): boolean {
  const lengths = Object.values(value).map((column) =>
    typeof column === "object" && column !== null && "1" in column && !isMessages(column)
      ? Object.keys(column).length
      : 0,
  );
  return lengths.length > 1 && lengths.every((length) => length > 0 && length === lengths[0]);
}

/** The key under which a file such as `{"name": "sums", "cases": […]}` keeps its rows, if it is such a file. */
export function listKeyOf(value: unknown, name: string, isKnown: IsKnownColumn): string | undefined {
  if (!isRecord(value)) return undefined;
  const keys = Object.keys(value);
  if (keys.some(isKnown) && isByColumn(value)) {
    throw new UserError(
      `${name} is laid out column by column. Save it as a list with an object for each row, as orient="records" does in pandas.`,
    );
  }
  const lists = keys.filter((key) => Array.isArray(value[key]) && !isKnown(key) && !isMessages(value[key]));
  const holdsKnownRows = (key: string): boolean =>
    (value[key] as unknown[]).some((row) => isRecord(row) && Object.keys(row).some(isKnown));
  // A dataset may have an id and tags of its own, but with a question of its own it is one row.
  if (keys.some((key) => isKnown(key) && key !== "id" && key !== "tags")) return undefined;
  const found = lists.filter((key) => LIST_KEYS.includes(key.toLowerCase()) || holdsKnownRows(key));
  if (found.length > 1) {
    throw new UserError(`${name} holds several lists: ${quotedList(found)}. Save each as a file of its own.`);
  }
  return found[0] ?? (keys.length === 1 && keys[0] !== "conversations" ? lists[0] : undefined);
}
