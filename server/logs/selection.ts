import { and, eq, isNotNull, isNull, type SQL } from "drizzle-orm";
import type { LogQuery, LogSource } from "../../shared/log-list.ts";
import type { Db } from "../db/types.ts";
import { logFieldsOf } from "./fields.ts";
import { filterCondition } from "./filter/conditions.ts";
import { type Operand, ownOperands, type Scope } from "./filter/operands.ts";
import { searchCondition } from "./search/search.ts";
import { logTables } from "./tables.ts";

/** The logs that a search and a filter leave, ready to be listed, counted, grouped or exported. */
export interface LogSelection extends Scope {
  projectId: number;
  source: LogSource;
  where: SQL | undefined;
}

export async function selectLogs(
  db: Db,
  projectId: number,
  { q = "", filter = "", source = "production" }: LogQuery,
  moreOperands: Record<string, Operand> = {},
): Promise<LogSelection> {
  const { logs } = logTables(db);
  const fields = await logFieldsOf(db, projectId, source);
  const scope = { db, fields, operands: { ...ownOperands(db), ...moreOperands } };
  const filtered = filterCondition(scope, filter);
  const where = and(
    eq(logs.projectId, projectId),
    source === "production" ? isNull(logs.runId) : isNotNull(logs.runId),
    await searchCondition(db, projectId, source, q),
    filtered,
  );
  return { ...scope, projectId, source, where };
}
