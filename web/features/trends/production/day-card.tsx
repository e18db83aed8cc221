import type { ReactNode } from "react";
import type { ProductionTrend, Tally } from "../../../../shared/analysis/production-trend.ts";
import { formatCount, formatInterval, formatRate, plural } from "../../../../shared/format.ts";
import { useProject } from "../../../paths.ts";
import { Faint } from "../../../ui/text.tsx";
import { Plot } from "../plot.tsx";
import styles from "../trends.module.css";
import { logsBehind } from "./log-links.ts";
import { formatDay } from "./view.ts";

const TITLES = { logs: "Logs", up: "Thumbs up", down: "Thumbs down", downRate: "Thumbs-down rate" };

function describeFeedback({ up, down, downRate, interval }: Tally): string {
  if (!interval) return "No feedback";
  return `${formatCount(up)} up, ${formatCount(down)} down: ${formatRate(downRate)} down (${formatInterval(interval)})`;
}

interface DayCardProps {
  trend: ProductionTrend;
  figure: keyof typeof TITLES;
}

export function DayCard({ trend: { days, total }, figure }: DayCardProps): ReactNode {
  const project = useProject();
  const isRate = figure === "downRate";
  const format = isRate ? formatRate : formatCount;
  const gap = Math.ceil(days.length / 4);
  const columns = days.map((day, index) => {
    const value = day[figure];
    return {
      key: day.date,
      to: logsBehind(project, day),
      reading: value === null ? null : { value, interval: isRate ? day.interval : null },
      label: index % gap === Math.floor(gap / 2) ? formatDay(day.date) : null,
      lines: [formatDay(day.date, "full"), plural(day.logs, "log"), describeFeedback(day)],
    };
  });
  const sum = total[figure];
  return (
    <section aria-label={TITLES[figure]} className={styles.card}>
      <header>
        <h2>{TITLES[figure]}</h2>
        {sum !== null && (
          <span>
            <strong>{format(sum)}</strong>
            {isRate && total.interval && <Faint> ({formatInterval(total.interval)})</Faint>}
          </span>
        )}
      </header>
      <Plot axis={{ isRate, format }} columns={columns} bars={!isRate} />
    </section>
  );
}
