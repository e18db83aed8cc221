import { and, eq, inArray, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../../shared/api.ts";
import type { LogPreview, LogQuery } from "../../../shared/logs/log-list.ts";
import type { Db } from "../../db/types.ts";
import { type Operand, THIS_LOG } from "../../logs/filter/operands.ts";
import { listLogs } from "../../logs/lists/list.ts";
import { type LogSelection, selectLogs } from "../../logs/lists/selection.ts";
import { logTables } from "../../logs/tables.ts";

/** "down" sorts before "up", so one complaint is enough. */
const PEOPLES_FIELDS = {
  feedback: {
    text: sql<LogPreview["feedback"]>`(select min(verdict) from feedback where ${THIS_LOG} and latest)`,
    values: ["up", "down"],
    indexed: { field: "feedback", by: ["value"] },
  },
  flagged: {
    text: sql`(case when exists (select 1 from flags where ${THIS_LOG}) then 'true' else 'false' end)`,
    values: ["true", "false"],
    indexed: { field: "flagged", by: ["value"], unless: "false" },
  },
} satisfies Record<string, Operand>;

/** As `selectLogs`, where a filter may also ask what people made of a log. */
export function selectLogsWithFeedback(
  db: Db,
  projectId: number,
  query: LogQuery,
  signal?: AbortSignal,
): Promise<LogSelection> {
  return selectLogs(db, projectId, query, { moreOperands: PEOPLES_FIELDS, signal });
}

export async function listLogsWithFeedback(
  selection: LogSelection,
  query: PageQuery & { sort?: string },
): Promise<Page<LogPreview>> {
  const { db, projectId } = selection;
  const { logs } = logTables(db);
  const { items, nextCursor } = await listLogs(selection, query);
  const ids = items.map(({ id }) => id);
  const rows = await db
    .select({ id: logs.id, feedback: PEOPLES_FIELDS.feedback.text, flagged: PEOPLES_FIELDS.flagged.text })
    .from(logs)
    .where(and(eq(logs.projectId, projectId), inArray(logs.id, ids)));
  const said = new Map(
    rows.map(({ id, feedback, flagged }) => [id, { feedback, flagged: flagged === "true" }]),
  );
  return {
    items: items.map((log) => ({ ...log, feedback: null, flagged: false, ...said.get(log.id) })),
    nextCursor,
  };
}
