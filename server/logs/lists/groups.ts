import { count, desc, type SQL, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../../shared/api.ts";
import { UserError } from "../../../shared/errors.ts";
import { fieldName } from "../../../shared/logs/log-fields.ts";
import type { LogGroup, LogGrouping } from "../../../shared/logs/log-list.ts";
import { cursorKey, pageOf } from "../../db/queries.ts";
import { inByteOrder, namedOperand } from "../filter/conditions.ts";
import { logTables } from "../tables.ts";
import { everyMatch, type LogSelection } from "./selection.ts";

/** Longer values, such as whole answers, are grouped by their start. */
const LONGEST_VALUE = 300;
const DEFAULT_SCORES = 10;

function keyOf(selection: LogSelection, by: string): SQL {
  const { text, number } = namedOperand(selection, "grouping", by);
  // Each app numbers its own versions. A name holds no slash, so the two come apart again.
  if (by === "version")
    return inByteOrder(selection, sql`(${selection.operands.app?.text} || '/' || ${text})`);
  if (text) return inByteOrder(selection, sql`substr(${text}, 1, ${sql.raw(String(LONGEST_VALUE))})`);
  if (number) return sql`cast(${number} as double precision)`;
  throw new UserError(`Nearly every log has its own ${by}. Group by day.`);
}

function numberOf(selection: LogSelection, field: string): SQL {
  const { number } = namedOperand(selection, "mean", field);
  if (number) return number;
  throw new UserError(`${field} is not a number, so it has no mean.`);
}

function filterFor(by: string, value: LogGroup["value"]): string {
  const [, app, version] = (by === "version" && /^([^/]*)\/(.*)$/s.exec(String(value))) || [];
  if (app) return `app = ${JSON.stringify(app)} and version = ${JSON.stringify(version)}`;
  const isCut = typeof value === "string" && [...value].length === LONGEST_VALUE;
  return isCut ? `${JSON.stringify(value)} in ${by}` : `${by} = ${JSON.stringify(value)}`;
}

/** The largest groups come first, but days come newest first. A log without a number is left out of that mean. */
export async function groupLogs(
  selection: LogSelection,
  { by, mean, limit, cursor }: LogGrouping & PageQuery,
): Promise<Page<LogGroup>> {
  const { scanner: db } = selection;
  const { logs } = logTables(db);
  const scores = selection.fields.scores.slice(0, DEFAULT_SCORES).map((name) => fieldName("scores", name));
  const fields = mean === undefined ? [...scores, "latencyMs", "cost"] : [mean].flat();
  const [offset = 0] = cursorKey(cursor).map(Math.abs);

  // PostgreSQL cannot group by an expression that holds parameters, so the values get names first.
  const numbers = fields.map((field, index) => [`n${index}`, numberOf(selection, field).as(`n${index}`)]);
  const values = db
    .select({
      grouped: keyOf(selection, by).as("grouped"),
      error: logs.error,
      ...Object.fromEntries(numbers),
    })
    .from(logs)
    .where(everyMatch(selection))
    // A limit keeps the database from working each value out twice, for its mean and for its count.
    .limit(Number.MAX_SAFE_INTEGER)
    .as("valued");
  const totals: Record<string, SQL<number | null>> = Object.fromEntries(
    fields.flatMap((_, index) => [
      [`mean${index}`, sql.raw(`avg(n${index})`).mapWith(Number)],
      [`count${index}`, sql.raw(`count(n${index})`).mapWith(Number)],
    ]),
  );
  const rows = await db
    .select({ value: sql<LogGroup["value"]>`grouped`, count: count(), errors: count(sql`error`), totals })
    .from(values)
    .groupBy(sql`grouped`)
    .orderBy(...(by === "day" ? [sql`grouped desc`] : [desc(count()), sql`grouped nulls last`]))
    .limit(limit + 1)
    .offset(offset);

  const groups = rows.map(({ totals, ...group }) => {
    const meanOf = (index: number) => ({
      mean: totals[`mean${index}`] ?? null,
      count: totals[`count${index}`] ?? 0,
    });
    const means = Object.fromEntries(fields.map((field, index) => [field, meanOf(index)]));
    return { ...group, filter: filterFor(by, group.value), means };
  });
  return pageOf(groups, limit, () => [offset + limit]);
}
