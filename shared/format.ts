import type { Interval } from "./statistics/rate.ts";

export function formatCount(count: number): string {
  // Not Intl, whose first use takes 20 ms, before a run's first call.
  return String(Number(count.toFixed(3))).replace(/(?<!\..*)\B(?=(\d{3})+(?!\d))/g, ",");
}

/** `1 case`, `1,319 cases`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Another program's message, ready for a sentence to follow it. */
export function asSentence(text: string): string {
  return text.trim().replace(/(?<![.?!])$/, ".");
}

/** Rounding never turns "nearly all" into 100%, or "a few" into 0%. */
function points(rate: number): number {
  const rounded = Math.round(rate * 100);
  return rate > 0 && rate < 1 ? Math.min(99, Math.max(1, rounded)) : rounded;
}

export function formatRate(rate: number | null): string {
  return rate === null ? "–" : `${points(rate)}%`;
}

/** `61–79`, in percentage points. */
export function formatInterval([low, high]: Interval): string {
  return `${Math.round(low * 100)}–${Math.round(high * 100)}`;
}

export function formatCost(dollars: number | null): string {
  if (dollars === null) return "–";
  const digits =
    dollars >= 0.1 || dollars === 0 ? { minimumFractionDigits: 2 } : { maximumSignificantDigits: 2 };
  return dollars.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });
}

export function formatDuration(ms: number | null): string {
  if (ms === null) return "–";
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** `tutor v3`. */
export function versionLabel({ app, version }: { app: string; version: number }): string {
  return `${app} v${version}`;
}

/** `with the tag commit`, for a run that some tags selected. */
export function stageOf(tags: string[]): string {
  return tags.length === 0 ? "in full" : `with the tag${tags.length > 1 ? "s" : ""} ${tags.join(", ")}`;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
