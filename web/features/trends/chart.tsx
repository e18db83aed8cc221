import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { TrendPoint } from "../../../shared/trend.ts";
import { useProject } from "../../paths.ts";
import styles from "./chart.module.css";
import type { Figure, Reading } from "./figures.ts";
import { comparisonPath, describeInterval, versionLabels } from "./points.ts";

interface ChartProps {
  figure: Figure;
  points: TrendPoint[];
  large?: boolean;
}

const UNFINISHED = { running: "In progress", stopped: "Stopped early", finished: null };

function linesAbout(figure: Figure, point: TrendPoint, reading: Reading | null): string[] {
  const when = new Date(point.createdAt).toLocaleDateString("en", { dateStyle: "medium" });
  return [
    `v${point.version}: ${reading ? figure.format(reading.value) + describeInterval(figure, reading) : "no figure"}`,
    [reading?.basis, `run ${point.number}`, when].filter(Boolean).join(" · "),
    ...[UNFINISHED[point.status] ?? []].flat(),
    ...(point.rescoredFrom ? [`The answers of run ${point.rescoredFrom.number}, re-scored`] : []),
    ...figure.changes(point),
  ];
}

/** A column for each run. Everything is placed in percent, so that the chart fits any width unmeasured. */
export function Chart({ figure, points, large }: ChartProps): ReactNode {
  const project = useProject();
  const readings = points.map(figure.read);
  const top = figure.isRate
    ? 1
    : Math.max(...readings.map((reading) => reading?.interval?.[1] ?? reading?.value ?? 0));
  const y = scaleLinear([0, top || 1], [100, 0]).nice(3);
  const ticks = figure.isRate ? (large ? [0, 0.25, 0.5, 0.75, 1] : [0, 0.5, 1]) : y.ticks(3);
  const labels = versionLabels(points, large ? 10 : 6);

  const joined = readings.flatMap((reading, index) =>
    reading && points[index]?.status === "finished"
      ? { ...reading, x: ((index + 0.5) / points.length) * 100 }
      : [],
  );
  const line = joined.map(({ x, value }) => `${x},${y(value)}`);
  const edge = (side: 0 | 1): string[] =>
    joined.flatMap(({ x, interval }) => (interval ? `${x},${y(interval[side])}` : []));

  return (
    <div className={styles.chart} data-large={large} data-dense={points.length > (large ? 60 : 15)}>
      {ticks.map((tick) => (
        <div key={tick} aria-hidden className={styles.tick} style={{ top: `${y(tick)}%` }}>
          <span>{figure.format(tick)}</span>
        </div>
      ))}
      <svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none">
        <polygon className={styles.band} points={[...edge(0), ...edge(1).reverse()].join(" ")} />
        <polyline className={styles.line} points={line.join(" ")} />
      </svg>
      {points.map((point, index) => {
        const reading = readings[index] ?? null;
        const lines = linesAbout(figure, point, reading);
        const [low, high] = reading?.interval ?? [];
        return (
          <Link
            key={point.id}
            to={comparisonPath(project, point, figure.by)}
            aria-label={lines.join(". ")}
            className={styles.column}
            data-changed={index > 0 && figure.changes(point).length > 0}
            data-unfinished={point.status !== "finished"}
          >
            {low !== undefined && high !== undefined && (
              <span className={styles.whisker} style={{ top: `${y(high)}%`, bottom: `${100 - y(low)}%` }} />
            )}
            {reading && <span className={styles.dot} style={{ top: `${y(reading.value)}%` }} />}
            <span className={styles.label}>{labels[index]}</span>
            <span className={styles.details} data-side={index < points.length / 2 ? "right" : "left"}>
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
