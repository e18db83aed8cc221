import { z } from "zod";
import { UserError } from "../../../shared/errors.ts";

export type DateOrder = "day first" | "month first";

const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?!\d)(.*)$/;
const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4})(?!\d)(.*)$/;
const MONTH_NAME = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
const ZONE = /\d:\d\d.*(?:Z|UTC|GMT|[ECMP][SD]T|[+-]\d\d(?::?\d\d)?)$/i;

/** What a date such as 25/12/2026 shows of how its file writes dates. */
export function orderShownBy(value: unknown): DateOrder | undefined {
  const [, first, mark, second] = YEAR_LAST.exec(String(value).trim()) ?? [];
  if (Number(second) > 12) return "month first";
  return Number(first) > 12 || mark === "." ? "day first" : undefined;
}

function dateAndRest(text: string, order: DateOrder | undefined): string[] | undefined {
  const [whole, first = "", , second = "", year = "", rest = ""] = YEAR_LAST.exec(text) ?? [];
  if (!whole) return YEAR_FIRST.exec(text)?.slice(1);
  if (order === undefined && Number(first) !== Number(second)) {
    throw new UserError(`"${text}" could have the day or the month first. Write dates as 2026-03-01.`);
  }
  return order === "day first" ? [year, second, first, rest] : [year, first, second, rest];
}

/** A spreadsheet counts days, of which 1970 began on number 25,569. */
function spreadsheetTime(days: number): number {
  return Math.round((days - 25_569) * 86_400) * 1000;
}

function millisecondsOf(text: string, order: DateOrder | undefined): number {
  if (/^\d{9,10}(\.\d+)?$/.test(text)) return Number(text) * 1000;
  if (/^\d{12,13}$/.test(text)) return Number(text);
  if (/^[3-7]\d{4}([.,]\d+)?$/.test(text)) return spreadsheetTime(Number(text.replace(",", ".")));
  const zone = ZONE.test(text) ? "" : " UTC";
  const [year, month = "", day = "", rest = ""] = dateAndRest(text, order) ?? [];
  if (year === undefined)
    return MONTH_NAME.test(text) && /\d{4}/.test(text) ? Date.parse(text + zone) : Number.NaN;
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  return z.iso.date().safeParse(date).success
    ? Date.parse(`${date} ${rest.replace(/^[T,]/, "")}${zone}`)
    : Number.NaN;
}

/** A time as files spell it, in ISO form. Without a zone it is UTC, so that a file reads alike everywhere. */
export function readTime(value: unknown, order: DateOrder | undefined): string {
  const text = String(value).normalize("NFKC").trim();
  const time = new Date(millisecondsOf(text, order));
  if (Number.isNaN(time.getTime()))
    throw new UserError(`"${text}" is not a time. Write it as 2026-03-01T09:30:00Z.`);
  return time.toISOString();
}
