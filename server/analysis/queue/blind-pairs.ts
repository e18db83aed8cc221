import { aliasedTable, and, count, eq, gt, isNotNull, ne, notExists, type SQL, sql } from "drizzle-orm";
import type { PageQuery } from "../../../shared/api.ts";
import { UserError } from "../../../shared/errors.ts";
import type { BlindPair, WinRate } from "../../../shared/review/preference.ts";
import type { CountedPage, QueueRun } from "../../../shared/review/queue.ts";
import { mcNemar } from "../../../shared/statistics/paired.ts";
import { type Interval, SIGNIFICANCE, wilsonInterval } from "../../../shared/statistics/rate.ts";
import { hashOf } from "../../base/identity.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { countWhere } from "../../db/queries.ts";
import { only, type Reader } from "../../db/types.ts";
import { reviewTables } from "../../review/tables.ts";
import { runTables } from "../../runs/tables.ts";
import { scopeOf } from "./scope.ts";

export interface Contest {
  projectId: number;
  base: QueueRun;
  next: QueueRun;
}

export async function contestOf(db: Reader, projectId: number, ids: string[]): Promise<Contest> {
  const runs = [...(await scopeOf(db, projectId, ids)).runs.values()].map(({ run }) => run);
  const [base, next] = ids.map((id) => runs.find((run) => run.id === id || run.number === Number(id)));
  if (ids.length !== 2 || !base || !next || base === next || base.dataset !== next.dataset)
    throw new UserError("A blind comparison needs two different runs of one dataset.");
  return { projectId, base, next };
}

/** The runs' first answers to each case that both saw in the same form. Identical pairs come once. */
function pairsOf(db: Reader, { base, next }: Contest) {
  const { results } = runTables(db);
  const { caseRevisions } = datasetTables(db);
  const other = aliasedTable(results, "other");
  const otherRevision = aliasedTable(caseRevisions, "other_revision");
  const twins = sql`partition by ${results.answerKey}, ${other.answerKey} order by ${results.position}`;
  return db
    .select({
      caseId: results.caseId,
      newLog: sql<string>`${results.logId}`.as("new_log"),
      baseLog: sql<string>`${other.logId}`.as("base_log"),
      newKey: sql<string>`${results.answerKey}`.as("new_key"),
      baseKey: sql<string>`${other.answerKey}`.as("base_key"),
      differs: sql`${ne(results.outputHash, other.outputHash)}`.as("differs"),
      nth: sql`row_number() over (${twins})`.as("nth"),
    })
    .from(results)
    .innerJoin(other, and(eq(other.runId, base.id), eq(other.caseId, results.caseId), eq(other.repeat, 0)))
    .innerJoin(caseRevisions, eq(caseRevisions.seq, results.revision))
    .innerJoin(otherRevision, eq(otherRevision.seq, other.revision))
    .where(
      and(
        eq(results.runId, next.id),
        eq(results.repeat, 0),
        eq(caseRevisions.hash, otherRevision.hash),
        isNotNull(results.answerKey),
        isNotNull(other.answerKey),
      ),
    )
    .as("pairs");
}

function isAbout(db: Reader, { projectId }: Contest, pairs: ReturnType<typeof pairsOf>): SQL | undefined {
  const { preferences } = reviewTables(db);
  return and(
    eq(preferences.projectId, projectId),
    eq(preferences.answerKey, pairs.newKey),
    eq(preferences.otherKey, pairs.baseKey),
  );
}

/** The pairs that this reviewer has yet to choose between, in random order, so that stopping early is fair. */
export async function blindPairs(
  db: Reader,
  contest: Contest,
  { reviewer, limit, cursor }: PageQuery & { reviewer: string },
): Promise<CountedPage<BlindPair>> {
  const { preferences } = reviewTables(db);
  const pairs = pairsOf(db, contest);
  const choices = db
    .select({ lean: preferences.lean })
    .from(preferences)
    .where(and(isAbout(db, contest, pairs), eq(preferences.reviewer, reviewer)));
  const isOpen = and(eq(pairs.nth, 1), sql`${pairs.differs}`, notExists(choices));
  const key = sql<string>`(${pairs.newKey} || ${pairs.baseKey})`;
  const rows = await db
    .select({ caseId: pairs.caseId, newLog: pairs.newLog, baseLog: pairs.baseLog, key })
    .from(pairs)
    .where(and(isOpen, cursor ? gt(key, cursor) : undefined))
    .orderBy(key)
    .limit(limit + 1);
  const items = rows.slice(0, limit).map(({ caseId, newLog, baseLog, key }) => {
    // A coin that falls the same way after a reload, and anew for each reviewer.
    const isNewLeft = hashOf([key, reviewer]) < "8";
    return { caseId, left: isNewLeft ? newLog : baseLog, right: isNewLeft ? baseLog : newLog };
  });
  const counted = await db.select({ total: count() }).from(pairs).where(isOpen);
  return { items, nextCursor: (rows.length > limit && rows[limit - 1]?.key) || null, ...only(counted) };
}

function testOf(wins: number, losses: number): Pick<WinRate, "winRate" | "interval" | "pValue" | "verdict"> {
  if (wins + losses === 0) return { winRate: null, interval: null, pValue: 1, verdict: "inconclusive" };
  const winRate = wins / (wins + losses);
  const [low, high] = wilsonInterval(winRate, wins + losses);
  const pValue = mcNemar(losses, wins);
  if (pValue < SIGNIFICANCE)
    return { winRate, interval: [low, high], pValue, verdict: wins > losses ? "better" : "worse" };
  // Stretched to reach even odds, so that the interval and the verdict never disagree.
  const interval: Interval = [Math.min(low, 0.5), Math.max(high, 0.5)];
  return { winRate, interval, pValue, verdict: "inconclusive" };
}

/** A pair counts once, however many reviewers chose: their choices on one pair are not independent. */
export async function winRateOf(db: Reader, contest: Contest): Promise<WinRate> {
  const { preferences } = reviewTables(db);
  const pairs = pairsOf(db, contest);
  const lean = db
    .select({ lean: sql`sum(${preferences.lean})` })
    .from(preferences)
    .where(isAbout(db, contest, pairs));
  const counts = only(
    await db
      .select({
        pairs: countWhere(pairs.differs),
        identical: countWhere(sql`not ${pairs.differs}`),
        wins: countWhere(sql`${lean} > 0`),
        losses: countWhere(sql`${lean} < 0`),
        ties: countWhere(sql`${lean} = 0`),
      })
      .from(pairs)
      .where(eq(pairs.nth, 1)),
  );
  return { base: contest.base, new: contest.next, ...counts, ...testOf(counts.wins, counts.losses) };
}
