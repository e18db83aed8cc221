import { useSearchParams } from "react-router";
import type { ProductionQuery } from "../../../../shared/analysis/production-trend.ts";

export const SPANS = [7, 30, 90];
const USUAL_SPAN = 30;

export const LOCAL_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function useProductionView(): [ProductionQuery, (change: Partial<ProductionQuery>) => void] {
  const [params, setParams] = useSearchParams();
  const view = {
    days: SPANS.find((days) => String(days) === params.get("days")) ?? USUAL_SPAN,
    timeZone: params.get("timeZone") ?? LOCAL_ZONE,
    lastDay: params.get("lastDay") ?? undefined,
  };
  function change(changed: Partial<ProductionQuery>): void {
    const given = Object.entries({ view: "production", ...view, ...changed });
    const entries = given.flatMap(([name, value]): [string, string][] =>
      value ? [[name, String(value)]] : [],
    );
    setParams(entries, { replace: true });
  }
  return [view, change];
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
