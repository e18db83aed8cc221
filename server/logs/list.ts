import { and, asc, count, desc, eq, inArray, isNotNull, lte, max, type SQL, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../shared/api.ts";
import type { LogCount, LogPreview } from "../../shared/log-list.ts";
import { PREVIEW_LENGTH } from "../../shared/messages.ts";
import { clip, textOf } from "../../shared/values.ts";
import { appTables } from "../apps/tables.ts";
import { countWhere, cursorKey, groupBy, pageOf } from "../db/queries.ts";
import { only } from "../db/types.ts";
import { inByteOrder, namedOperand } from "./filter/conditions.ts";
import { versionNameOf } from "./logs.ts";
import type { LogSelection } from "./selection.ts";
import { logTables } from "./tables.ts";

/** What people made of a log is added by a later folder. */
type BarePreview = Omit<LogPreview, "feedback" | "flagged">;

const MOST_COUNTED = 10_000;
const METADATA_PREVIEW = { keys: 100, length: 200 };

/** A run's logs have no index by time, but are written in its order. */
function timeOrder({ db, source }: LogSelection, direction: typeof asc): SQL[] {
  const { logs } = logTables(db);
  return source === "runs" ? [direction(logs.seq)] : [direction(logs.createdAt), direction(logs.seq)];
}

async function pageByTime(
  selection: LogSelection,
  newestFirst: boolean,
  page: PageQuery,
): Promise<Page<{ seq: number }>> {
  const { db, source, where } = selection;
  const { logs } = logTables(db);
  const [time, seq] = cursorKey(page.cursor, 2);
  const beyond = sql.raw(newestFirst ? "<" : ">");
  const createdAt = sql.param(new Date(Math.min(Math.max(time ?? 0, 0), 2.5e14)), logs.createdAt);
  const isBeyond =
    source === "runs"
      ? sql`${logs.seq} ${beyond} ${seq}`
      : sql`(${logs.createdAt}, ${logs.seq}) ${beyond} (${createdAt}, ${seq})`;
  const rows = await db
    .select({ seq: logs.seq, createdAt: logs.createdAt })
    .from(logs)
    .where(and(where, seq === undefined ? undefined : isBeyond))
    .orderBy(...timeOrder(selection, newestFirst ? desc : asc))
    .limit(page.limit + 1);
  return pageOf(rows, page.limit, (row) => [row.createdAt.getTime(), row.seq]);
}

/** The logs of one page, by `seq`. Those without the field come last, whichever way it is sorted. */
export async function pageOfLogs(
  selection: LogSelection,
  sort: string,
  page: PageQuery,
): Promise<Page<{ seq: number }>> {
  const { db, where } = selection;
  const { logs } = logTables(db);
  const isDescending = sort.startsWith("-");
  const { text, number, time } = namedOperand(selection, "sort", sort.slice(Number(isDescending)));
  if (time) return pageByTime(selection, isDescending, page);

  // The cursor holds the newest log of the first page, so that later arrivals do not shift the pages.
  const [offset = 0, pinned] = cursorKey(page.cursor, 2).map(Math.abs);
  const newest = pinned ?? only(await db.select({ seq: max(logs.seq) }).from(logs)).seq ?? 0;
  const direction = sql.raw(isDescending ? "desc nulls last" : "asc nulls last");
  const keys = [number, text && inByteOrder(selection, text)].flatMap((key) =>
    key ? sql`${key} ${direction}` : [],
  );
  const rows = await db
    .select({ seq: logs.seq })
    .from(logs)
    .where(and(where, lte(logs.seq, newest)))
    .orderBy(...keys, ...timeOrder(selection, desc))
    .limit(page.limit + 1)
    .offset(offset);
  return pageOf(rows, page.limit, () => [offset + page.limit, newest]);
}

function metadataPreview(metadata: Record<string, unknown> | null): Record<string, unknown> {
  const { keys, length } = METADATA_PREVIEW;
  const entries = Object.entries(metadata ?? {}).filter(([key]) => key.length <= length);
  const cut = (value: unknown): unknown =>
    textOf(value).length > length ? clip(textOf(value), length) : value;
  return Object.fromEntries(entries.slice(0, keys).map(([key, value]) => [key, cut(value)]));
}

async function previewsOf({ db, projectId }: LogSelection, seqs: number[]): Promise<BarePreview[]> {
  const { logs, scores } = logTables(db);
  const { apps, appVersions } = appTables(db);
  const { seq, id, createdAt, runId, userId, conversationId, error, metadata, cost, latencyMs } = logs;
  const rows = await db
    .select({
      ...{ seq, id, createdAt, runId, userId, conversationId, error, metadata, cost, latencyMs },
      app: apps.name,
      version: appVersions.number,
      definition: appVersions.definition,
      input: logs.inputPreview,
      output: logs.outputPreview,
      inputTokens: logs.inputTokens,
      outputTokens: logs.outputTokens,
    })
    .from(logs)
    .leftJoin(appVersions, eq(appVersions.id, logs.appVersionId))
    .leftJoin(apps, eq(apps.id, sql`coalesce(${logs.appId}, ${appVersions.appId})`))
    .where(inArray(seq, seqs));
  const ids = rows.map((row) => row.id);
  const given = await db
    .select({ logId: scores.logId, name: scores.name, value: scores.value, passed: scores.passed })
    .from(scores)
    .where(and(eq(scores.projectId, projectId), inArray(scores.logId, ids)))
    .orderBy(scores.seq);
  const scoresByLog = groupBy(given, (score) => score.logId);

  const bySeq = groupBy(rows, (row) => row.seq);
  return seqs
    .flatMap((wanted) => bySeq.get(wanted) ?? [])
    .map(({ seq: _, definition, inputTokens, outputTokens, ...log }) => ({
      ...log,
      createdAt: log.createdAt.toISOString(),
      versionName: versionNameOf(definition),
      error: log.error && clip(log.error, PREVIEW_LENGTH),
      metadata: metadataPreview(log.metadata),
      scores: [
        ...new Map(scoresByLog.get(log.id)?.map(({ logId: _, ...score }) => [score.name, score])).values(),
      ],
      usage: { inputTokens, outputTokens },
    }));
}

export async function listLogs(
  selection: LogSelection,
  { sort, ...page }: PageQuery & { sort?: string },
): Promise<Page<BarePreview>> {
  const { items, nextCursor } = await pageOfLogs(selection, sort || "-createdAt", page);
  const seqs = items.map(({ seq }) => seq);
  return { items: await previewsOf(selection, seqs), nextCursor };
}

export async function countLogs(selection: LogSelection): Promise<LogCount> {
  const { db, where } = selection;
  const { logs } = logTables(db);
  const newest = db
    .select({ error: logs.error })
    .from(logs)
    .where(where)
    .orderBy(...timeOrder(selection, desc))
    .limit(MOST_COUNTED + 1)
    .as("newest");
  const found = only(
    await db.select({ count: count(), errors: countWhere(isNotNull(newest.error)) }).from(newest),
  );
  return {
    count: Math.min(found.count, MOST_COUNTED),
    errors: Math.min(found.errors, MOST_COUNTED),
    capped: found.count > MOST_COUNTED,
  };
}
