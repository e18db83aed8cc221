import { and, count, desc, eq, inArray, isNotNull, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../../shared/api.ts";
import type { LogCount, LogPreview } from "../../../shared/logs/log-list.ts";
import { PREVIEW_LENGTH } from "../../../shared/messages.ts";
import { clip, textOf } from "../../../shared/values.ts";
import { appTables } from "../../apps/tables.ts";
import { countWhere, groupBy } from "../../db/queries.ts";
import { only } from "../../db/types.ts";
import { versionNameOf } from "../logs.ts";
import { someMatches } from "../search/matches.ts";
import { seqsBetween } from "../search/places.ts";
import { logTables } from "../tables.ts";
import { pageOfLogs, timeOrder } from "./pages.ts";
import type { LogSelection } from "./selection.ts";

/** What people made of a log is added by a later folder. */
type BarePreview = Omit<LogPreview, "feedback" | "flagged">;

const MOST_COUNTED = 10_000;
const METADATA_PREVIEW = { keys: 100, length: 200 };

function metadataPreview(metadata: Record<string, unknown> | null): Record<string, unknown> {
  const { keys, length } = METADATA_PREVIEW;
  const entries = Object.entries(metadata ?? {}).filter(([key]) => key.length <= length);
  const cut = (value: unknown): unknown =>
    textOf(value).length > length ? clip(textOf(value), length) : value;
  return Object.fromEntries(entries.slice(0, keys).map(([key, value]) => [key, cut(value)]));
}

async function previewsAt({ db, projectId }: LogSelection, seqs: number[]): Promise<BarePreview[]> {
  const { logs, scores } = logTables(db);
  const { apps, appVersions } = appTables(db);
  const { seq, id, createdAt, runId, userId, conversationId, error, metadata, cost, latencyMs } = logs;
  const rows = await db
    .select({
      seq,
      id,
      createdAt,
      runId,
      userId,
      conversationId,
      error,
      metadata,
      cost,
      latencyMs,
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
  return { items: await previewsAt(selection, seqs), nextCursor };
}

export async function countLogs(selection: LogSelection): Promise<LogCount> {
  const { scanner, where, narrowing } = selection;
  const { logs } = logTables(scanner);
  const limit = MOST_COUNTED + 1;
  const newest = narrowing
    ? someMatches(scanner, narrowing, await seqsBetween(selection, narrowing.from, narrowing.to), {
        limit,
        latest: true,
      })
    : scanner
        .select({ failed: isNotNull(logs.error).as("failed") })
        .from(logs)
        .where(where)
        .orderBy(...timeOrder(selection, desc))
        .limit(limit)
        .as("newest");
  const found = only(await scanner.select({ count: count(), errors: countWhere(sql`failed`) }).from(newest));
  return {
    count: Math.min(found.count, MOST_COUNTED),
    errors: Math.min(found.errors, MOST_COUNTED),
    capped: found.count > MOST_COUNTED,
  };
}
