import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import { Link } from "react-router";
import styles from "./chart.module.css";
import type { Figure, Reading } from "./figures.ts";

interface PlotColumn {
  key: string;
  /** Where choosing it leads. */
  to: string;
  reading: Reading | null;
  /** Under the axis. */
  label: string | null | undefined;
  /** What pointing at it shows. */
  lines: string[];
  /** Something that may move the figure came before it. */
  changed?: boolean;
  /** It is drawn hollow, and the line passes it by. */
  unfinished?: boolean;
}

interface PlotProps {
  axis: Pick<Figure, "isRate" | "format">;
  columns: PlotColumn[];
  large?: boolean;
  /** For counts, in place of a line. */
  bars?: boolean;
}

/** Everything is placed in percent, so that the chart fits any width unmeasured. */
export function Plot({ axis, columns, large, bars }: PlotProps): ReactNode {
  const top = axis.isRate
    ? 1
    : Math.max(...columns.map(({ reading }) => reading?.interval?.[1] ?? reading?.value ?? 0));
  const y = scaleLinear([0, top || 1], [100, 0]).nice(3);
  const rateTicks = large ? [0, 0.25, 0.5, 0.75, 1] : [0, 0.5, 1];
  const ticks = axis.isRate ? rateTicks : y.ticks(3).filter((tick) => !bars || Number.isInteger(tick));
  // A cheap model's "$0.000015" needs more room than a rate.
  const marginLeft = `max(52px, ${Math.max(...ticks.map((tick) => axis.format(tick).length))}ch + var(--space-2))`;

  const joined = columns.flatMap(({ reading, unfinished }, index) =>
    reading && !unfinished && !bars ? { ...reading, x: ((index + 0.5) / columns.length) * 100 } : [],
  );
  const line = joined.map(({ x, value }) => `${x},${y(value)}`);
  const edge = (side: 0 | 1): string[] =>
    joined.flatMap(({ x, interval }) => (interval ? `${x},${y(interval[side])}` : []));

  return (
    <div
      className={styles.chart}
      style={{ marginLeft }}
      data-large={large}
      data-dense={columns.length > (large ? 60 : 15)}
    >
      {ticks.map((tick) => (
        <div key={tick} aria-hidden className={styles.tick} style={{ top: `${y(tick)}%` }}>
          <span>{axis.format(tick)}</span>
        </div>
      ))}
      <svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none">
        <polygon className={styles.band} points={[...edge(0), ...edge(1).reverse()].join(" ")} />
        <polyline className={styles.line} points={line.join(" ")} />
      </svg>
      {columns.map(({ key, to, reading, label, lines, changed, unfinished }, index) => {
        const [low, high] = reading?.interval ?? [];
        return (
          <Link
            key={key}
            to={to}
            aria-label={lines.join(". ")}
            className={styles.column}
            data-changed={changed}
            data-unfinished={unfinished}
          >
            {low !== undefined && high !== undefined && (
              <span className={styles.whisker} style={{ top: `${y(high)}%`, bottom: `${100 - y(low)}%` }} />
            )}
            {reading && (
              <span className={bars ? styles.bar : styles.dot} style={{ top: `${y(reading.value)}%` }} />
            )}
            <span className={styles.label}>{label}</span>
            <span className={styles.details} data-side={index < columns.length / 2 ? "right" : "left"}>
              {lines.map((text) => (
                <span key={text}>{text}</span>
              ))}
            </span>
          </Link>
        );
      })}
    </div>
  );
}
