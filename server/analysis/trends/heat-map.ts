import { and, count, eq, inArray, max, min, not, type SQL, sql } from "drizzle-orm";
import type { Measure } from "../../../shared/analysis/comparison.ts";
import {
  type CaseCourse,
  type CaseHistory,
  caseCourseSchema,
  type HeatMap,
} from "../../../shared/analysis/trend.ts";
import type { PageQuery } from "../../../shared/api.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { countWhere, cursorKey, groupBy } from "../../db/queries.ts";
import { only, type Reader } from "../../db/types.ts";
import { runTables } from "../../runs/tables.ts";
import { conditionsOfMeasure } from "../comparison/outcomes.ts";
import { referenceTo, type SeriesRun } from "./series.ts";

const COURSES = caseCourseSchema.options;
type Conditions = ReturnType<typeof conditionsOfMeasure>;

/** A row for each case, whose `course` is a place in `COURSES`. */
function coursesOf(db: Reader, isInSeries: SQL, { isPass, isScored }: Conditions) {
  const { results, runs } = runTables(db);
  const lastRunWhere = (condition: SQL | undefined): SQL =>
    sql`max(${runs.number}) filter (where ${condition})`;
  const [pass, failure] = [lastRunWhere(isPass), lastRunWhere(and(isScored, not(isPass)))];
  const place = (course: CaseCourse): SQL => sql.raw(String(COURSES.indexOf(course)));
  const course = sql`case
    when ${pass} is null and ${failure} is null then ${place("unscored")}
    when ${failure} is null then ${place("passing")}
    when ${pass} is null then ${place("failing")}
    when ${failure} > ${pass} then ${place("broken")}
    when ${failure} < ${pass} then ${place("fixed")}
    else ${place("flaky")} end`;
  return db
    .select({
      caseId: results.caseId,
      course: course.mapWith(Number).as("course"),
      revision: max(results.revision).as("last_revision"),
      position: max(results.position).as("last_position"),
    })
    .from(results)
    .innerJoin(runs, eq(runs.id, results.runId))
    .where(isInSeries)
    .groupBy(results.caseId)
    .as("courses");
}

async function cellsOf(db: Reader, condition: SQL | undefined, { isPass, isScored, isError }: Conditions) {
  const { results } = runTables(db);
  const cells = await db
    .select({
      caseId: results.caseId,
      runId: results.runId,
      passed: countWhere(isPass),
      scored: countWhere(isScored),
      errors: countWhere(isError),
      // Of several repeats, one that did not pass is the one to read.
      logId: sql<string>`coalesce(min(${results.logId}) filter (where ${not(isPass)}), ${min(results.logId)})`,
    })
    .from(results)
    .where(condition)
    .groupBy(results.caseId, results.runId);
  return groupBy(cells, ({ caseId }) => caseId);
}

/** How each case fared in each of these runs, with the cases that have broken first. */
export async function heatMapOf(
  db: Reader,
  runs: SeriesRun[],
  { by, course, limit, cursor }: PageQuery & { by: Measure; course?: CaseCourse },
): Promise<HeatMap> {
  const { results } = runTables(db);
  const { caseRevisions } = datasetTables(db);
  const conditions = conditionsOfMeasure(db, only(runs.slice(-1)).projectId, by);
  const isInSeries = inArray(
    results.runId,
    runs.map(({ id }) => id),
  );
  const courses = coursesOf(db, isInSeries, conditions);
  const counted = await db
    .select({ course: courses.course, cases: count() })
    .from(courses)
    .groupBy(sql`${courses.course}`);
  const [offset = 0] = cursorKey(cursor);
  const found = await db
    .select({ caseId: courses.caseId, course: courses.course, input: caseRevisions.inputPreview })
    .from(courses)
    .innerJoin(caseRevisions, eq(caseRevisions.seq, courses.revision))
    .where(course && eq(courses.course, COURSES.indexOf(course)))
    .orderBy(sql`${courses.course}`, sql`${courses.position}`, sql`${courses.revision}`)
    .limit(limit + 1)
    .offset(Math.max(0, offset));
  const page = found.slice(0, limit);
  const isOnPage = inArray(
    results.caseId,
    page.map(({ caseId }) => caseId),
  );
  const cells = await cellsOf(db, and(isInSeries, isOnPage), conditions);

  const cellAt = (caseId: string, run: SeriesRun): CaseHistory["cells"][number] => {
    const cell = cells.get(caseId)?.find(({ runId }) => runId === run.id);
    return cell ? { passed: cell.passed, scored: cell.scored, errors: cell.errors, logId: cell.logId } : null;
  };
  const counts = COURSES.map((name, place) => [
    name,
    counted.find((row) => row.course === place)?.cases ?? 0,
  ]);
  return {
    runs: runs.map(referenceTo),
    counts: Object.fromEntries(counts),
    items: page.map((row) => ({
      ...row,
      course: COURSES[row.course] ?? "unscored",
      cells: runs.map((run) => cellAt(row.caseId, run)),
    })),
    nextCursor: found.length > limit ? String(offset + limit) : null,
  };
}
