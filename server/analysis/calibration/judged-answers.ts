import { and, eq, inArray } from "drizzle-orm";
import type { Cell, JudgedAnswer, Sample } from "../../../shared/analysis/calibration.ts";
import type { Page, PageQuery } from "../../../shared/api.ts";
import { cellOf } from "../../../shared/statistics/agreement.ts";
import { clip } from "../../../shared/values.ts";
import type { CheckVersion } from "../../checks/store.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { cursorKey } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { standingsOf } from "../../review/standing.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import { sampleOf } from "./calibrate.ts";
import { counts, isScoreOf } from "./reviewed-answers.ts";

const REASON_LENGTH = 2000;

/** The answers behind these cells of the confusion matrix, in case order. */
export async function judgedAnswers(
  db: Reader,
  run: StoredRun,
  check: CheckVersion,
  { cells, sample, limit, cursor }: PageQuery & { cells: Cell[]; sample: Sample },
): Promise<Page<JudgedAnswer>> {
  const all = (await sampleOf(db, run, check, sample)).filter(
    (one) => counts(one) && cells.includes(cellOf(one)),
  );
  const [start = 0] = cursorKey(cursor);
  const page = all.slice(start, start + limit);
  const { results } = runTables(db);
  const { logs, scores } = logTables(db);
  const { caseRevisions } = datasetTables(db);
  const { inputPreview, outputPreview, truncated } = logs;
  const rows = await db
    .select({
      logId: logs.id,
      inputPreview,
      expectedPreview: caseRevisions.expectedPreview,
      outputPreview,
      truncated,
      reason: scores.reason,
    })
    .from(results)
    .innerJoin(logs, and(eq(logs.projectId, run.projectId), eq(logs.id, results.logId)))
    .innerJoin(caseRevisions, eq(caseRevisions.seq, results.revision))
    .innerJoin(scores, isScoreOf(db, run.projectId, check.name))
    .where(
      and(
        eq(results.runId, run.id),
        inArray(
          results.logId,
          page.map(({ logId }) => logId),
        ),
      ),
    );
  const shown = new Map(rows.map((row) => [row.logId, row]));
  const standings = await standingsOf(db, run.projectId, page);

  const items = page.flatMap(({ logId, caseId, passed, approved }): JudgedAnswer[] => {
    const row = shown.get(logId);
    if (!row) return [];
    const comment = standings.get(logId)?.reviews.find((review) => review.comment)?.comment ?? null;
    const reason = row.reason && clip(row.reason, REASON_LENGTH);
    return [{ ...row, caseId, passed, reason, verdict: approved ? "up" : "down", comment }];
  });
  return { items, nextCursor: start + limit < all.length ? String(start + limit) : null };
}
