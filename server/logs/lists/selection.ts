import { and, eq, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import type { LogQuery, LogSource } from "../../../shared/logs/log-list.ts";
import type { Db, Reader } from "../../db/types.ts";
import { logFieldsOf } from "../fields.ts";
import { filterCondition } from "../filter/conditions.ts";
import { lookupOf, namesIds, periodOf } from "../filter/lookups.ts";
import { type Operand, ownOperands, type Scope } from "../filter/operands.ts";
import { parseFilter } from "../filter/syntax.ts";
import { spelledOut } from "../search/completions.ts";
import { allOf, isEqual } from "../search/facts.ts";
import { catchUpIndex } from "../search/indexing.ts";
import { candidates, type Narrowing } from "../search/matches.ts";
import { LATEST_TIME } from "../search/places.ts";
import { searchFor } from "../search/search.ts";
import { logTables } from "../tables.ts";

/** The logs that a search and a filter leave, ready to be listed, counted, grouped or exported. */
export interface LogSelection extends Scope {
  projectId: number;
  source: LogSource;
  where: SQL | undefined;
  /** Every production log of the project. */
  isWhole: boolean;
  /** For any query that may read many logs. */
  scanner: Reader;
  /** Where the index offers a quicker way to the same logs than `where` does. */
  narrowing: Narrowing | undefined;
}

interface Options {
  moreOperands?: Record<string, Operand>;
  /** With one, slow queries hold nothing else up, and stop when it aborts. */
  signal?: AbortSignal;
}

export async function selectLogs(
  db: Db,
  projectId: number,
  { q = "", filter = "", source = "production" }: LogQuery,
  { moreOperands, signal }: Options = {},
): Promise<LogSelection> {
  const { logs } = logTables(db);
  const isProduction = source === "production";
  const scanner = signal ? db.cancellable(signal) : db;
  const fields = await logFieldsOf(isProduction ? db : scanner, projectId, source);
  const scope = { db, fields, operands: { ...ownOperands(db), ...moreOperands } };
  const filtered = filterCondition(scope, filter);
  const { words, condition, isById } = await searchFor(db, projectId, source, q);
  const rest = and(
    eq(logs.projectId, projectId),
    (isProduction ? isNull : isNotNull)(logs.runId),
    condition,
    filtered,
  );
  if (words) await catchUpIndex(db, signal);

  const parsed = filtered && isProduction ? parseFilter(filter) : undefined;
  const facts = parsed && !isById && !namesIds(scope, parsed) ? lookupOf(scope, parsed) : undefined;
  const asked = [words, facts].filter((part) => part !== undefined);
  const { from = 0, to = LATEST_TIME } = parsed ? periodOf(scope, parsed) : {};
  const lookup = allOf([...asked, isEqual("project", projectId)]);
  const narrowing: Narrowing = {
    lookup: await spelledOut(scanner, lookup),
    rest,
    coversUnindexed: !words,
    from: [Math.min(from, LATEST_TIME), 0],
    to: [Math.min(Math.max(to, 0), LATEST_TIME), Number.MAX_SAFE_INTEGER],
  };
  return {
    ...scope,
    projectId,
    source,
    scanner,
    where: and(
      rest,
      words ? sql`${logs.seq} in ${candidates(db, { lookup, coversUnindexed: false })}` : undefined,
    ),
    isWhole: isProduction && !words && !condition && !filtered,
    narrowing: asked.length > 0 ? narrowing : undefined,
  };
}

/** As `where`, for a query that reads every log that it leaves. */
export function everyMatch({ db, where, narrowing }: LogSelection): SQL | undefined {
  return narrowing?.coversUnindexed ? and(where, sql`logs.seq in ${candidates(db, narrowing)}`) : where;
}
