import { UserError } from "../../../shared/errors.ts";

const QUARTER_HOUR_MS = 15 * 60_000;
const DAY_MS = 96 * QUARTER_HOUR_MS;

/** The days of one time zone. A date is written `2026-03-01`. */
export interface Calendar {
  dateAt(time: Date): string;
  startOf(date: string): Date;
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

function formatIn(timeZone: string): Intl.DateTimeFormat {
  try {
    // Swedish dates are ISO dates.
    return new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short" });
  } catch {
    throw new UserError(`"${timeZone}" is not a time zone. Name one such as UTC or America/Los_Angeles.`);
  }
}

export function calendarOf(timeZone: string): Calendar {
  const dateAt = formatIn(timeZone).format;
  return {
    dateAt,
    // Searched for, as some zones skip or repeat midnight when their clocks change.
    startOf(date) {
      let [before, within] = [-64, 64];
      const at = (quarters: number): Date => new Date(Date.parse(date) + quarters * QUARTER_HOUR_MS);
      while (within - before > 1) {
        const middle = (before + within) / 2;
        if (dateAt(at(middle)) < date) before = middle;
        else within = middle;
      }
      return at(within);
    },
  };
}
