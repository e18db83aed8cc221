import { and, eq, not, type SQL, sql } from "drizzle-orm";
import { countWhere } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { runTables } from "../../runs/tables.ts";

/** A subquery with a row for each result and check. A case's own checks count as one, under the name `null`. */
export function checkResults(db: Reader, projectId: number, condition: SQL | undefined) {
  const { results } = runTables(db);
  const { scores } = logTables(db);
  const name = sql<string | null>`case when ${scores.ofCase} then null else ${scores.name} end`;
  // With the name first among the groups, SQLite reads results in the order they were stored, which is twice as fast.
  return db
    .select({
      runId: results.runId,
      caseId: results.caseId,
      name: name.as("check_name"),
      failures: countWhere(not(scores.passed)).as("failures"),
      faults: countWhere(scores.error).as("faults"),
      value: sql`avg(${scores.value})`.as("mean_value"),
    })
    .from(results)
    .innerJoin(scores, and(eq(scores.projectId, projectId), eq(scores.logId, results.logId)))
    .where(
      and(condition, eq(scores.source, "check"), not(sql`(${scores.ofCase} and ${scores.informational})`)),
    )
    .groupBy(name, results.caseId, results.runId, results.repeat)
    .as("per_result");
}
