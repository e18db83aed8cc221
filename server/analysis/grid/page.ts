import { and, eq, inArray, sql } from "drizzle-orm";
import type { GridCell, GridFilter, GridResult, GridRow } from "../../../shared/analysis/grid.ts";
import type { Page, PageQuery } from "../../../shared/api.ts";
import { attachmentsField } from "../../../shared/datasets/attachment.ts";
import { isSelected } from "../../datasets/cases.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { cursorKey, groupBy, pageOf } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { standingsOf } from "../../review/standing.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import { fitsFilter, isInGrid, type LineUp } from "./filters.ts";

type CasePreview = Pick<GridRow, "input" | "expected" | "tags" | "turns" | "attachments"> & { hash: string };

/** One run's side of a page of cases, by case id. */
interface Column {
  run: StoredRun;
  previews: Map<string, CasePreview>;
  results: Map<string, GridResult[]>;
}

async function previewsOf(db: Reader, run: StoredRun, caseIds: string[]): Promise<Column["previews"]> {
  const { caseRevisions } = datasetTables(db);
  const { caseId, hash, inputPreview, expectedPreview, tags, turns, content } = caseRevisions;
  const isOnPage = and(isSelected(db, run), inArray(caseId, caseIds));
  const previews = await db
    .select({ caseId, hash, input: inputPreview, expected: expectedPreview, tags, turns })
    .from(caseRevisions)
    .where(isOnPage);

  // A case may be megabytes long, so only those with attachments are fetched whole.
  const whole = await db
    .select({ caseId, content })
    .from(caseRevisions)
    .where(and(isOnPage, caseRevisions.hasAttachments));
  const attached = new Map(whole.map((row) => [row.caseId, attachmentsField(row.content.attachments)]));
  return new Map(previews.map(({ caseId: id, ...preview }) => [id, { ...preview, ...attached.get(id) }]));
}

async function columnOf(db: Reader, run: StoredRun, caseIds: string[]): Promise<Column> {
  const { results } = runTables(db);
  const { logs } = logTables(db);
  const { logId, repeat, status, reason, answerKey } = results;
  const rows = await db
    .select({
      caseId: results.caseId,
      result: {
        logId,
        repeat,
        status,
        output: logs.outputPreview,
        truncated: logs.truncated,
        reason,
        answerKey,
      },
    })
    .from(results)
    .innerJoin(logs, and(eq(logs.projectId, run.projectId), eq(logs.id, logId)))
    .where(and(eq(results.runId, run.id), inArray(results.caseId, caseIds)))
    .orderBy(results.caseId, repeat);
  const standings = await standingsOf(
    db,
    run.projectId,
    rows.map(({ result }) => result),
  );
  const reviewed = ({ result }: (typeof rows)[number]): GridResult => ({
    ...result,
    review: standings.get(result.logId) ?? null,
  });
  return {
    run,
    previews: await previewsOf(db, run, caseIds),
    results: new Map([...groupBy(rows, (row) => row.caseId)].map(([id, group]) => [id, group.map(reviewed)])),
  };
}

function rowOf(caseId: string, columns: Column[]): GridRow[] {
  const newest = columns
    .toSorted((a, b) => b.run.number - a.run.number)
    .find(({ previews }) => previews.has(caseId));
  const shown = newest?.previews.get(caseId);
  if (!newest || !shown) return [];
  const cells = columns.map(({ run, previews, results }): GridCell => {
    const own = previews.get(caseId);
    const state = !own ? "absent" : own.hash === shown.hash ? "same" : "edited";
    return { runId: run.id, state, results: results.get(caseId) ?? [] };
  });
  const { input, expected, tags, turns, attachments } = shown;
  return [{ caseId, runId: newest.run.id, input, expected, tags, turns, attachments, cells }];
}

/** A page of cases in the dataset's order, with each run's answers. It carries previews only. */
export async function gridPage(
  db: Reader,
  grid: LineUp,
  { limit, cursor, filter, q }: PageQuery & { filter: GridFilter; q?: string },
): Promise<Page<GridRow>> {
  const { cases } = datasetTables(db);
  const [position, seq] = cursorKey(cursor, 2);
  const isAfter = cursor ? sql`(${cases.position}, ${cases.seq}) > (${position}, ${seq})` : undefined;
  const found = await db
    .select({ id: cases.id, position: cases.position, seq: cases.seq })
    .from(cases)
    .where(and(isAfter, fitsFilter(db, grid, filter), isInGrid(db, grid, q)))
    .orderBy(cases.position, cases.seq)
    .limit(limit + 1);
  const { items, nextCursor } = pageOf(found, limit, (row) => [row.position, row.seq]);
  const ids = items.map(({ id }) => id);
  const columns = await Promise.all(grid.runs.map((run) => columnOf(db, run, ids)));
  return { items: ids.flatMap((id) => rowOf(id, columns)), nextCursor };
}
