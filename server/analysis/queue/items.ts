import { and, eq, gt, inArray, not, type SQL, sql } from "drizzle-orm";
import type { PageQuery } from "../../../shared/api.ts";
import {
  type CountedPage,
  PRIORITIES,
  type QueueItem,
  type QueueMode,
} from "../../../shared/review/queue.ts";
import { cursorKey, groupBy, pageOf } from "../../db/queries.ts";
import { only, type Reader } from "../../db/types.ts";
import { liveReviews, reviewOf, standingsOf } from "../../review/standing.ts";
import { runTables } from "../../runs/tables.ts";
import { awaitsSecondOpinion, isAnswerIn, isAudited, isUnreviewed, rankOf } from "./conditions.ts";
import { countAnswers } from "./counts.ts";
import { runIn, type Scope } from "./scope.ts";

interface QueueQuery extends PageQuery {
  mode: QueueMode;
  reviewer: string;
}

function isWaiting(db: Reader, scope: Scope, { mode, reviewer }: QueueQuery): SQL | undefined {
  const conditions = {
    queue: isUnreviewed(db, scope),
    second: awaitsSecondOpinion(db, scope, reviewer),
    // Even an answer that has a verdict is drawn, as those that have none are no random sample.
    audit: not(isAudited(db, scope)),
  };
  return and(isAnswerIn(db, scope), conditions[mode]);
}

/** One result for each different answer that waits: of identical ones, the most urgent and then the newest. */
function waitingAnswers(db: Reader, scope: Scope, query: QueueQuery) {
  const { results, runs } = runTables(db);
  const { logId, runId, caseId, position, repeat, outputHash } = results;
  // Outside the queue, what the checks found must not sway the reviewer, not even through the order.
  const rank = query.mode === "queue" ? rankOf(db, scope) : sql.raw(String(PRIORITIES.indexOf("new")));
  const ranked = db
    .select({
      ...{
        logId,
        runId,
        caseId,
        position,
        repeat,
        outputHash,
        datasetId: runs.datasetId,
        number: runs.number,
      },
      answerKey: sql<string>`${results.answerKey}`.as("answer_key"),
      rank: sql`${rank}`.mapWith(Number).as("urgency"),
    })
    .from(results)
    .innerJoin(runs, eq(runs.id, runId))
    .where(isWaiting(db, scope, query))
    .as("ranked");
  const twins = sql`partition by ${ranked.answerKey}`;
  const best = sql`${ranked.rank}, ${ranked.number} desc, ${ranked.position}, ${ranked.repeat}`;
  return db
    .select({
      logId: ranked.logId,
      runId: ranked.runId,
      caseId: ranked.caseId,
      outputHash: ranked.outputHash,
      answerKey: ranked.answerKey,
      rank: ranked.rank,
      datasetId: ranked.datasetId,
      position: ranked.position,
      number: ranked.number,
      repeat: ranked.repeat,
      copies: sql`count(*) over (${twins})`.mapWith(Number).as("copies"),
      nth: sql`row_number() over (${twins} order by ${best})`.as("nth"),
    })
    .from(ranked)
    .as("waiting");
}

async function waitingPage(db: Reader, scope: Scope, query: QueueQuery) {
  const { mode, limit, cursor } = query;
  const waiting = waitingAnswers(db, scope, query);
  const read = (isAfter: SQL | undefined, order: SQL) =>
    db
      .select()
      .from(waiting)
      .where(and(eq(waiting.nth, 1), isAfter))
      .orderBy(order)
      .limit(limit + 1);

  if (mode === "audit") {
    // A key is a hash, so its order is random, and yet the same for every reviewer and in every run.
    const rows = await read(cursor ? gt(waiting.answerKey, cursor) : undefined, sql`${waiting.answerKey}`);
    return {
      items: rows.slice(0, limit),
      nextCursor: (rows.length > limit && rows[limit - 1]?.answerKey) || null,
    };
  }
  // The answers to one case come together, so that it is read once.
  const fields = ["rank", "datasetId", "position", "number", "repeat"] as const;
  const order = sql.join(
    fields.map((field) => waiting[field]),
    sql`, `,
  );
  const rows = await read(cursor ? sql`(${order}) > ${cursorKey(cursor, fields.length)}` : undefined, order);
  return pageOf(rows, limit, (row) => fields.map((field) => row[field]));
}

type Waiting = Awaited<ReturnType<typeof waitingPage>>["items"][number];

/** Gives the run before's answer to a row's case. Of repeats, it is one that was approved, or else passed. */
async function previousAnswers(
  db: Reader,
  scope: Scope,
  rows: Waiting[],
): Promise<(row: Waiting) => QueueItem["previous"]> {
  const { results } = runTables(db);
  const { runId, caseId, logId, answerKey, outputHash, status } = results;
  const runIds = [...scope.runs.values()].flatMap(({ before }) => before?.id ?? []);
  const caseIds = rows.map((row) => row.caseId);
  const found = await db
    .select({ runId, caseId, logId, answerKey, outputHash, status })
    .from(results)
    .where(and(inArray(runId, runIds), inArray(caseId, caseIds)))
    .orderBy(results.repeat);
  const standings = await standingsOf(db, scope.projectId, found);
  const byCase = groupBy(found, (result) => `${result.runId} ${result.caseId}`);
  return (row) => {
    const { before } = runIn(scope, row.runId);
    const others = (byCase.get(`${before?.id} ${row.caseId}`) ?? []).filter(
      (other) => other.outputHash !== null && other.outputHash !== row.outputHash,
    );
    const best =
      others.find((other) => standings.get(other.logId)?.verdict === "up") ??
      others.find((other) => other.status === "passed") ??
      others[0];
    return before && best ? { logId: best.logId, run: before } : null;
  };
}

/** What a reviewer should look at next. It names the logs, and holds no text of an answer. */
export async function queuePage(
  db: Reader,
  scope: Scope,
  query: QueueQuery,
): Promise<CountedPage<QueueItem>> {
  const { mode, reviewer } = query;
  const { items: rows, nextCursor } = await waitingPage(db, scope, query);
  const counted = await db
    .select({ total: countAnswers(db, undefined) })
    .from(runTables(db).results)
    .where(isWaiting(db, scope, query));
  const previousOf = mode === "queue" ? await previousAnswers(db, scope, rows) : () => null;
  const standings = mode === "second" ? await standingsOf(db, scope.projectId, rows) : undefined;
  const keys = rows.map(({ answerKey }) => answerKey);
  const reviews = mode === "audit" ? await liveReviews(db, scope.projectId, "answerKey", keys) : undefined;

  const items = rows.map((row): QueueItem => {
    const { answerKey, logId, caseId, copies } = row;
    const own = reviews?.get(answerKey)?.find((review) => review.reviewer === reviewer);
    return {
      ...{ answerKey, logId, caseId, copies },
      // A direct review would overrule a carried one, where it should stand beside it.
      reviewLogId: standings?.get(logId)?.reviews[0]?.logId ?? logId,
      run: runIn(scope, row.runId).run,
      priority: PRIORITIES[row.rank] ?? "new",
      previous: previousOf(row),
      own: own ? reviewOf(own) : null,
    };
  });
  return { items, nextCursor, ...only(counted) };
}
