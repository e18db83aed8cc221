import type { ReactNode } from "react";
import type { TrendPoint } from "../../../shared/analysis/trend.ts";
import { useProject } from "../../paths.ts";
import type { Figure, Reading } from "./figures.ts";
import { Plot } from "./plot.tsx";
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
    ...figure.changes(point),
  ];
}

/** A column for each run. */
export function Chart({ figure, points, large }: ChartProps): ReactNode {
  const project = useProject();
  const labels = versionLabels(points, large ? 10 : 6);
  const columns = points.map((point, index) => {
    const reading = figure.read(point);
    return {
      key: point.id,
      to: comparisonPath(project, point, figure.by),
      reading,
      label: labels[index],
      lines: linesAbout(figure, point, reading),
      changed: index > 0 && figure.changes(point).length > 0,
      unfinished: point.status !== "finished",
    };
  });
  return <Plot axis={figure} columns={columns} large={large} />;
}
