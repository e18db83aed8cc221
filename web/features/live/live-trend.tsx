import type { ReactNode } from "react";
import type { ProductionQuery } from "../../../shared/analysis/production-trend.ts";
import { formatRate } from "../../../shared/format.ts";
import type { LiveTrend as Trend } from "../../../shared/live/live.ts";
import { useLiveTrend } from "../../api/live.ts";
import { useProject } from "../../paths.ts";
import { Rate } from "../../ui/rate.tsx";
import { Notice } from "../../ui/states.tsx";
import { Faint } from "../../ui/text.tsx";
import { Plot } from "../trends/plot.tsx";
import { formatDay } from "../trends/production/view.ts";
import styles from "../trends/trends.module.css";
import { LiveLink } from "./live-link.tsx";
import { scoredLogsPath } from "./paths.ts";
import { rateWords, tallyWords } from "./words.ts";

function CheckCard({ check: { name, total, days } }: { check: Trend["checks"][number] }): ReactNode {
  const project = useProject();
  const gap = Math.ceil(days.length / 4);
  const columns = days.map((day, index) => ({
    key: day.date,
    to: scoredLogsPath(project, name, day),
    reading: day.passRate === null ? null : { value: day.passRate, interval: day.interval },
    label: index % gap === Math.floor(gap / 2) ? formatDay(day.date) : null,
    lines: [formatDay(day.date, "full"), rateWords(day), ...tallyWords(day).split(" · ").filter(Boolean)],
  }));
  return (
    <section aria-label={name} className={styles.card}>
      <header>
        <h2>{name}</h2>
        {total.interval && <Rate rate={total.passRate} interval={total.interval} />}
      </header>
      {total.interval ? (
        <Plot axis={{ isRate: true, format: formatRate }} columns={columns} />
      ) : (
        <p className={styles.missing}>No verdicts on these days.</p>
      )}
      <p className={styles.key}>{tallyWords(total) || "It took no log of these days."}</p>
    </section>
  );
}

/** Each live check's pass rate by day, for the production trend. */
export function LiveTrend({ query }: { query: ProductionQuery }): ReactNode {
  const { data: trend, error } = useLiveTrend(useProject(), query);
  if (!trend)
    return error && <Notice tone="warn">The live checks could not be loaded. {error.message}</Notice>;
  return (
    <>
      <h2 className={styles.heading}>Pass rates of live checks</h2>
      {trend.checks.length > 0 ? (
        <div className={styles.cards}>
          {trend.checks.map((check) => (
            <CheckCard key={check.name} check={check} />
          ))}
        </div>
      ) : (
        <div className={styles.toolbar}>
          <Faint>Most bad answers get no thumbs-down. A check can find them.</Faint>
          <LiveLink />
        </div>
      )}
    </>
  );
}
