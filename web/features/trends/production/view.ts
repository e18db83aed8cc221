import type { ProductionQuery } from "../../../../shared/analysis/production-trend.ts";
import { useAddress } from "../../../ui/use-address.ts";

export const SPANS = [7, 30, 90];
const USUAL_SPAN = 30;

export const LOCAL_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function useProductionView(): [ProductionQuery, (change: Partial<ProductionQuery>) => void] {
  const { text, oneOf, change } = useAddress();
  const view = {
    days: oneOf("days", SPANS) ?? USUAL_SPAN,
    timeZone: text("timeZone") ?? LOCAL_ZONE,
    lastDay: text("lastDay"),
  };
  // The zone goes into every changed address, so that a link shows its reader the same days.
  return [view, (changed) => change({ view: "production", ...view, ...changed }, { replace: true })];
}

/** The date is already that of the chosen zone, so the browser's own must not shift it. */
export function formatDay(date: string, style: "short" | "full" = "short"): string {
  const more = style === "full" ? ({ weekday: "short", year: "numeric" } as const) : {};
  return new Date(date).toLocaleDateString("en", {
    timeZone: "UTC",
    month: "short",
    day: "numeric",
    ...more,
  });
}
