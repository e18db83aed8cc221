import { and, eq, inArray, isNotNull, isNull, notInArray, or } from "drizzle-orm";
import type { ErasurePreview } from "../../../shared/projects/upkeep.ts";
import { factOf } from "../../capture/otel/conventions.ts";
import { traceTables } from "../../capture/otel/tables.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { chunksOf, jsonHoldsText } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { inboxTables } from "../../feedback/inbox/tables.ts";
import { feedbackTables } from "../../feedback/tables.ts";
import { belongsTo } from "../../logs/search/matches.ts";
import { logTables } from "../../logs/tables.ts";
import { reviewTables } from "../../review/tables.ts";
import { IDS_AT_ONCE, isAbout } from "../remove-logs.ts";

/** All that a project holds of one end user. */
export interface Holdings extends Omit<ErasurePreview, "attachments"> {
  /** Of their logs, and of their traces that have no log yet. */
  ids: string[];
}

/** Feedback trims a user's id, a log takes it as it is, and a trace cuts a long one. */
export function spellingsOf(userId: string): string[] {
  return [...new Set([userId, userId.trim(), userId.slice(0, 256)])];
}

async function readInChunks<Row>(ids: string[], read: (some: string[]) => Promise<Row[]>): Promise<Row[]> {
  const rows: Row[][] = [];
  for (const some of chunksOf(ids, IDS_AT_ONCE)) rows.push(await read(some));
  return rows.flat();
}

/** Many apps name the user on a conversation's first turn alone. */
async function unnamedTurns(db: Reader, projectId: number, names: string[], conversations: string[]) {
  const { logs } = logTables(db);
  const isIn = (some: string[]) => belongsTo(db, projectId, "conversationId", some);
  return readInChunks(conversations, async (some) => {
    const withOthers = await db
      .selectDistinct({ id: logs.conversationId })
      .from(logs)
      .where(and(isIn(some), notInArray(logs.userId, names)));
    const shared = new Set(withOthers.map(({ id }) => id));
    const theirs = some.filter((id) => !shared.has(id));
    if (theirs.length === 0) return [];
    return db
      .select({ id: logs.id })
      .from(logs)
      .where(and(isIn(theirs), isNull(logs.userId), isNull(logs.runId)));
  });
}

/** The traces that name the user in spans which have yet to join a log. */
async function waitingTraces(db: Reader, projectId: number, names: string[]) {
  const { logs } = logTables(db);
  const { waitingSpans: spans } = traceTables(db);
  const rows = await db
    .select({ id: spans.traceId, part: spans.part, log: logs.id })
    .from(spans)
    .leftJoin(logs, and(eq(logs.projectId, projectId), eq(logs.id, spans.traceId)))
    .where(
      and(eq(spans.projectId, projectId), or(...names.map((name) => jsonHoldsText(db, spans.part, name)))),
    );
  return rows.filter(({ part }) =>
    part.steps.some(({ attributes }) => names.includes(factOf(attributes, "user") ?? "")),
  );
}

async function casesFrom(db: Reader, projectId: number, logIds: string[]): Promise<Holdings["cases"]> {
  const { promotions } = inboxTables(db);
  const { datasets, cases } = datasetTables(db);
  const rows = await readInChunks(logIds, (some) =>
    db
      .select({ dataset: datasets.name, caseId: cases.id, hash: cases.hash })
      .from(promotions)
      .innerJoin(datasets, eq(datasets.id, promotions.datasetId))
      .innerJoin(cases, and(eq(cases.datasetId, promotions.datasetId), eq(cases.id, promotions.caseId)))
      .where(isAbout(promotions, projectId, some)),
  );
  const distinct = new Map(
    rows.map(({ hash, ...one }) => [`${one.dataset}/${one.caseId}`, { ...one, archived: hash === null }]),
  );
  return [...distinct].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, one]) => one);
}

export async function holdingsOf(db: Reader, projectId: number, userId: string): Promise<Holdings> {
  const { logs } = logTables(db);
  const { feedback } = feedbackTables(db);
  const { reviews } = reviewTables(db);
  const names = spellingsOf(userId);
  const named = await db
    .select({ id: logs.id, conversationId: logs.conversationId })
    .from(logs)
    .where(belongsTo(db, projectId, "userId", names));
  const conversations = [...new Set(named.flatMap(({ conversationId }) => conversationId ?? []))];
  const turns = await unnamedTurns(db, projectId, names, conversations);
  const traces = await waitingTraces(db, projectId, names);
  const logIds = new Set([
    ...[...named, ...turns].map(({ id }) => id),
    ...traces.flatMap(({ log }) => log ?? []),
  ]);
  const ids = [...new Set([...logIds, ...traces.map(({ id }) => id)])];

  const given = await db
    .select({
      seq: feedback.seq,
      logId: feedback.logId,
      comment: feedback.comment,
      correction: feedback.correction,
    })
    .from(feedback)
    .where(and(eq(feedback.projectId, projectId), inArray(feedback.userId, names)));
  const received = await readInChunks(ids, (some) =>
    db
      .select({ seq: feedback.seq })
      .from(feedback)
      .where(isAbout(feedback, projectId, some)),
  );
  const verdicts = await readInChunks(ids, (some) =>
    db
      .select({ seq: reviews.seq })
      .from(reviews)
      .where(and(isAbout(reviews, projectId, some), isNotNull(reviews.verdict))),
  );
  // A comment becomes a case's check, and a correction its expected answer, whoever the log belongs to.
  const quoted = given.filter(({ comment, correction }) => comment ?? correction).map(({ logId }) => logId);
  return {
    ids,
    logs: logIds.size,
    feedback: new Set([...given, ...received].map(({ seq }) => seq)).size,
    reviews: verdicts.length,
    cases: await casesFrom(db, projectId, [...new Set([...ids, ...quoted])]),
  };
}
