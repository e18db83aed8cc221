import { and, count, inArray, type SQL, sql } from "drizzle-orm";
import type { Mean } from "../../../shared/analysis/trend.ts";
import { meanInterval } from "../../../shared/statistics/mean.ts";
import type { Reader } from "../../db/types.ts";
import { runTables } from "../../runs/tables.ts";

/** By run id. Repeats of a case are alike, so each case counts once, with its own mean. */
export async function meansOf(
  db: Reader,
  runIds: string[],
  field: "cost" | "latencyMs",
  within: SQL | undefined,
): Promise<Map<string, Mean>> {
  const { results } = runTables(db);
  const perCase = db
    .select({ runId: results.runId, amount: sql`avg(${results[field]})`.as("amount") })
    .from(results)
    .where(and(inArray(results.runId, runIds), within))
    .groupBy(results.runId, results.caseId)
    .as("per_case");
  const { runId, amount } = perCase;
  const rows = await db
    .select({
      runId,
      cases: count(amount),
      mean: sql`avg(${amount})`.mapWith(Number),
      meanSquare: sql`avg(${amount} * ${amount})`.mapWith(Number),
    })
    .from(perCase)
    .groupBy(runId);
  return new Map(
    rows
      .filter(({ cases }) => cases > 0)
      .map(({ runId: id, cases, mean, meanSquare }) => [
        id,
        { mean, interval: meanInterval(cases, mean, meanSquare) },
      ]),
  );
}
