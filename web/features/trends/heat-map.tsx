import { Check, Contrast, Minus, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Measure } from "../../../shared/analysis/comparison.ts";
import type { CaseCourse, CaseHistory, RunReference } from "../../../shared/analysis/trend.ts";
import { type HeatMapQuery, useHeatMap } from "../../api/trends.ts";
import { gridPath, useProject } from "../../paths.ts";
import { Segments } from "../../ui/segments.tsx";
import { Pending, ShowMore } from "../../ui/states.tsx";
import styles from "./heat-map.module.css";
import { COURSE_LABELS } from "./use-trend-view.ts";

type Cell = NonNullable<CaseHistory["cells"][number]>;

function lookOf({ passed, scored, errors }: Cell, by: Measure) {
  const [good, bad, none] =
    by === "checks" ? ["passed", "failed", "not scored"] : ["approved", "rejected", "not reviewed"];
  if (scored === 0) {
    return errors > 0
      ? { icon: TriangleAlert, tone: "warn", text: "error" }
      : { icon: Minus, tone: "neutral", text: none };
  }
  if (passed === scored) return { icon: Check, tone: "good", text: good };
  if (passed === 0) return { icon: X, tone: "bad", text: bad };
  return { icon: Contrast, tone: "warn", text: `${passed} of ${scored} ${good}` };
}

/** Names the run in which the case last turned. */
function describeCourse({ course, cells }: CaseHistory, runs: RunReference[]): string {
  if (course !== "broken" && course !== "fixed") return COURSE_LABELS[course];
  const before = cells.findLastIndex(
    (cell) => cell && (course === "broken" ? cell.passed > 0 : cell.passed < cell.scored),
  );
  const turn = runs[cells.findIndex((cell, index) => index > before && cell && cell.scored > 0)];
  const when = turn?.version === runs[before]?.version ? `run ${turn?.number}` : `v${turn?.version}`;
  return `${course === "broken" ? "Broke" : "Fixed"} in ${when}`;
}

function CaseRow({ item, runs, by }: { item: CaseHistory; runs: RunReference[]; by: Measure }): ReactNode {
  const project = useProject();
  return (
    <tr>
      <th scope="row" title={item.input}>
        {item.input || item.caseId}
      </th>
      <td className={styles.course}>{describeCourse(item, runs)}</td>
      {runs.map((run, index) => {
        const cell = item.cells[index];
        if (!cell) return <td key={run.id} />;
        const { icon: Icon, tone, text } = lookOf(cell, by);
        const label = `v${run.version}, run ${run.number}: ${text}`;
        const answer = new URLSearchParams({ q: item.caseId, case: item.caseId, log: cell.logId });
        return (
          <td key={run.id}>
            <Link
              to={`${gridPath(project, runs.slice(Math.max(0, index - 1), index + 1))}&${answer}`}
              aria-label={label}
              title={label}
              data-tone={tone}
            >
              <Icon />
            </Link>
          </td>
        );
      })}
      <td />
    </tr>
  );
}

interface HeatMapProps {
  query: HeatMapQuery;
  onCourse: (course: CaseCourse | undefined) => void;
}

/** A row for each case and a column for each run, to show when each case broke or was fixed. */
export function HeatMap({ query, onCourse }: HeatMapProps): ReactNode {
  const list = useHeatMap(useProject(), query);
  const { data: map, error, refetch } = list;
  if (!map) return <Pending error={error} onRetry={refetch} />;
  const courses = (Object.keys(COURSE_LABELS) as CaseCourse[])
    .map((value) => ({ value, label: COURSE_LABELS[value], count: map.counts[value] }))
    .filter(({ value, count }) => count > 0 || value === query.course);
  const all = {
    value: "all",
    label: "All",
    count: courses.reduce((sum, { count }) => sum + count, 0),
  } as const;

  return (
    <>
      <Segments
        label="Cases to show"
        options={[all, ...courses]}
        value={query.course ?? "all"}
        onChange={(course) => onCourse(course === "all" ? undefined : course)}
      />
      <div className={styles.frame}>
        <table aria-label="Cases by run" className={styles.map}>
          <thead>
            <tr>
              <th scope="col">Case</th>
              <th scope="col" className={styles.course}>
                History
              </th>
              {map.runs.map(({ id, number, version }) => (
                <th key={id} scope="col" title={`Run ${number}`} className={styles.run}>
                  v{version}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {map.items.map((item) => (
              <CaseRow key={item.caseId} item={item} runs={map.runs} by={query.by} />
            ))}
          </tbody>
        </table>
      </div>
      <ShowMore list={list}>Show more cases</ShowMore>
    </>
  );
}
