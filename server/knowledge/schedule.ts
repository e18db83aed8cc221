import { Cron } from "croner";
import type { KnowledgeDefinition } from "../../shared/apps/knowledge.ts";
import { UserError } from "../../shared/errors.ts";

const HOUR = 3_600_000;
const UNITS: Record<string, number> = { d: 24 * HOUR, h: HOUR, m: 60_000, s: 1000 };
/** Enough to meet every gap that the minutes and hours of a pattern can make. */
const RUNS_TRIED = 50;

/** When the next is due, after one at this time. */
export type Schedule = (last: Date) => Date;

function cronOf(text: string): Cron {
  const [, timezone, pattern = ""] = /^(?:(?:CRON_)?TZ=(\S+)\s+)?(.*)$/s.exec(text) ?? [];
  try {
    // By default croner refuses a step from a number, such as 0/6, which most other schedulers take.
    const cron = new Cron(pattern, { sloppyRanges: true, ...(timezone ? { timezone } : { utcOffset: 0 }) });
    if (cron.nextRuns(2).length === 2) return cron;
  } catch {}
  throw new UserError(
    `"${text}" is not a schedule. Write cron, such as "0 6 * * *", or @daily or "@every 2h"`,
  );
}

/** `things` is what it times, for its errors. */
export function scheduleOf(typed: string, things = "refreshes"): Schedule {
  const text = typed.trim();
  const tooOften = new UserError(`${things} must be at least 60 minutes apart`);
  const duration = /^@every\s+((?:\d+(?:\.\d+)?[dhms])+)$/i.exec(text)?.[1]?.toLowerCase();
  if (duration) {
    const parts = [...duration.matchAll(/([\d.]+)(\w)/g)];
    const ms = parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (UNITS[unit] ?? 0), 0);
    if (ms < HOUR) throw tooOften;
    if (ms > 366 * 24 * HOUR) throw new UserError(`${things} must be at most a year apart`);
    return (last) => new Date(last.getTime() + ms);
  }
  const cron = cronOf(text);
  const times = cron.nextRuns(RUNS_TRIED).map(Number);
  if (times.some((time, index) => time - (times[index - 1] ?? 0) < HOUR)) throw tooOften;
  return (last) => cron.nextRun(last) ?? new Date("9999-01-01");
}

/** Only a site is refreshed: an edit to a file makes a new version. */
export function scheduleOfEntry(entry: KnowledgeDefinition): Schedule | undefined {
  const isOn = entry.refresh_enabled ?? Boolean(entry.refresh_schedule);
  return isOn && entry.source.web ? scheduleOf(entry.refresh_schedule || "@daily") : undefined;
}
