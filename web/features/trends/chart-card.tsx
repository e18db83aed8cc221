import type { ReactNode } from "react";
import type { TrendPoint } from "../../../shared/analysis/trend.ts";
import { Faint } from "../../ui/text.tsx";
import { Chart } from "./chart.tsx";
import type { Figure } from "./figures.ts";
import { describeInterval, latestOf } from "./points.ts";
import styles from "./trends.module.css";

interface ChartCardProps {
  figure: Figure;
  points: TrendPoint[];
  large?: boolean;
  /** Shown in place of the chart where no run has this figure. */
  missing?: ReactNode;
  children?: ReactNode;
}

export function ChartCard({ figure, points, large, missing, children }: ChartCardProps): ReactNode {
  const latest = latestOf(points);
  const reading = latest && figure.read(latest);
  return (
    <section aria-label={figure.title} className={styles.card}>
      <header>
        <h2>{figure.title}</h2>
        {reading && (
          <span>
            <strong>{figure.format(reading.value)}</strong>
            <Faint>{describeInterval(figure, reading)}</Faint>
          </span>
        )}
      </header>
      {points.some(figure.read) ? (
        <Chart figure={figure} points={points} large={large} />
      ) : (
        <p className={styles.missing}>{missing ?? "No run has this figure."}</p>
      )}
      {children}
    </section>
  );
}
