import { sql } from "drizzle-orm";
import type { LogQuery } from "../../shared/log-list.ts";
import type { Db } from "../db/types.ts";
import { THIS_LOG } from "../logs/filter/operands.ts";
import { type LogSelection, selectLogs } from "../logs/selection.ts";

/** "down" sorts before "up", so one complaint is enough. */
const PEOPLES_FIELDS = {
  feedback: { text: sql`(select min(verdict) from feedback where ${THIS_LOG} and latest)` },
  flagged: {
    text: sql`(case when exists (select 1 from flags where ${THIS_LOG}) then 'true' else 'false' end)`,
  },
};

/** As `selectLogs`, where a filter may also ask what people made of a log. */
export function selectLogsWithFeedback(db: Db, projectId: number, query: LogQuery): Promise<LogSelection> {
  return selectLogs(db, projectId, query, PEOPLES_FIELDS);
}
