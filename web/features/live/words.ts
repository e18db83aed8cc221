import { formatCount, formatInterval, formatRate, plural } from "../../../shared/format.ts";
import type { LiveCheck, LiveStatus, LiveTally } from "../../../shared/live/live.ts";
import { fallWords } from "../../../shared/live/live-words.ts";
import { textOf } from "../../../shared/values.ts";
import { KINDS } from "./kinds.ts";

const OPTIONS = ["name", "tags", "informational", "examples", "model", "provider"];

export function definitionWords(definition: Record<string, unknown>): string {
  if (typeof definition.judge === "string") return definition.judge;
  return Object.entries(definition)
    .filter(([key]) => !OPTIONS.includes(key))
    .map(([key, value]) => {
      const label = [...KINDS.rule, ...KINDS.judge].find((kind) => kind.key === key)?.label ?? key;
      return value === true ? label : `${label}: ${textOf(value)}`;
    })
    .join(", ");
}

export function rateWords({ passRate, interval }: LiveTally): string {
  return interval ? `${formatRate(passRate)} (${formatInterval(interval)})` : "No verdicts";
}

export function tallyWords(tally: LiveTally): string {
  const counts: [number, string][] = [
    [tally.passed, "passed"],
    [tally.failed, "failed"],
    [tally.errors, tally.errors === 1 ? "error" : "errors"],
    [tally.waiting, "waiting"],
    [tally.overBudget, "skipped over budget"],
    [tally.inapplicable, "skipped as not applicable"],
    [tally.unanswered, "skipped in an outage"],
  ];
  return counts.flatMap(([count, words]) => (count > 0 ? `${formatCount(count)} ${words}` : [])).join(" · ");
}

export function isSpent({ settings, today }: LiveStatus): boolean {
  return today.calls >= settings.dailyCalls || today.cost >= (settings.dailyCost ?? Number.POSITIVE_INFINITY);
}

function quietWords(checks: LiveCheck[]): string {
  if (checks.every(({ paused }) => paused)) return "Every check is paused.";
  const sum = (field: "passed" | "failed"): number =>
    checks.reduce((total, { week }) => total + week[field], 0);
  const verdicts = sum("passed") + sum("failed");
  if (verdicts === 0) return "No log has had a verdict in the last 7 days.";
  return `No fall beyond noise has been found. ${formatCount(sum("failed"))} of ${plural(verdicts, "verdict")} failed in the last 7 days.`;
}

/** The worst news first. */
export function conclusionOf(status: LiveStatus): string | undefined {
  const { checks, schedules } = status;
  const active = checks.filter(({ paused }) => !paused);
  const news = [
    ...active.map(({ name, fall }) => fall && `“${name}” fell ${fallWords(fall)}.`),
    ...schedules.map(
      ({ app, last }) => last?.verdict === "worse" && `${app} did worse on its last scheduled run.`,
    ),
    ...active.map(({ name, error }) => error && `“${name}” cannot run at the moment.`),
    ...schedules.map(({ app, error }) => error && `The scheduled run of ${app} gave no result.`),
    isSpent(status) && active.some(({ callsModel }) => callsModel) && "Today's budget for judges is spent.",
  ].filter(Boolean);
  if (news.length > 0) return news.slice(0, 3).join(" ");
  return checks.length > 0 ? quietWords(checks) : undefined;
}
