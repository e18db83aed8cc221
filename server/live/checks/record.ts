import { eq } from "drizzle-orm";
import type { Score } from "../../../shared/checks/score.ts";
import type { LiveOutcome } from "../../../shared/live/live.ts";
import { fallWords } from "../../../shared/live/live-words.ts";
import { groupBy } from "../../db/queries.ts";
import type { Db, Tx } from "../../db/types.ts";
import { inboxTables } from "../../feedback/inbox/tables.ts";
import { scoreRow } from "../../logs/logs.ts";
import { queueForIndex } from "../../logs/search/queue.ts";
import { logTables } from "../../logs/tables.ts";
import { raiseAlert } from "../alerts/alerts.ts";
import { type JudgedLog, verdictsToCount } from "../alerts/conversations.ts";
import { observe } from "../alerts/falls.ts";
import { liveTables, type StoredLiveCheck } from "../tables.ts";
import { isWaiting } from "./waiting.ts";

export interface Finding {
  log: JudgedLog;
  outcome: LiveOutcome;
  score?: Score;
  /** For an error or a skip. */
  reason?: string;
}

/** Gives those that were still waiting, which no other process can then record. */
async function stopWaiting(tx: Tx, checkId: string, findings: Finding[], at: Date): Promise<Finding[]> {
  const { liveResults } = liveTables(tx);
  const stopped = new Set<string>();
  for (const alike of groupBy(findings, ({ outcome, reason }) => `${outcome} ${reason}`).values()) {
    const { outcome, reason = null } = alike[0] as Finding;
    const ids = alike.map(({ log }) => log.id);
    const rows = await tx
      .update(liveResults)
      .set({ outcome, reason, at })
      .where(isWaiting(tx, checkId, ids))
      .returning({ id: liveResults.logId });
    for (const { id } of rows) stopped.add(id);
  }
  return findings.filter(({ log }) => stopped.has(log.id));
}

async function watchRate(tx: Tx, check: StoredLiveCheck, verdicts: Finding[]): Promise<void> {
  const { liveChecks } = liveTables(tx);
  const { id, projectId, name, version, watch, createdAt } = check;
  const counted = verdicts.flatMap(({ log, outcome }) =>
    verdictsToCount(watch.held, log, outcome === "passed").map((passed) => ({ log, passed })),
  );
  for (const { log, passed } of counted) {
    const earlier = watch.fall;
    const fall = observe(watch, passed);
    if (!fall) continue;
    // Logs from before the check teach it the usual rate, but a fall among them is no news.
    if (new Date(log.createdAt) < createdAt) watch.fall = earlier;
    else {
      const text = `The pass rate of "${name}" fell ${fallWords(fall)}.`;
      await raiseAlert(tx, projectId, "check.fell", text, { check: name, version, ...fall });
    }
  }
  await tx.update(liveChecks).set({ watch, error: null, errors: 0 }).where(eq(liveChecks.id, id));
}

/** Writes the outcomes, scores, reports and any alert at once. Gives whether the check is still on. */
export function record(db: Db, checkId: string, given: Finding[]): Promise<boolean> {
  return db.tx(async (tx) => {
    const { liveChecks } = liveTables(tx);
    await tx.lock(`live check ${checkId}`);
    const [check] = await tx.select().from(liveChecks).where(eq(liveChecks.id, checkId));
    if (!check) return false;
    const { projectId, name, forCase } = check;
    const createdAt = new Date();
    const findings = await stopWaiting(tx, checkId, given, createdAt);
    await tx.insertMany(
      logTables(tx).scores,
      findings.flatMap(({ log, score }) =>
        score ? scoreRow({ projectId, id: log.id, createdAt }, score) : [],
      ),
    );
    await queueForIndex(
      tx,
      projectId,
      findings.flatMap(({ log, score }) => (score ? log.id : [])),
    );
    const failures = findings
      .filter(({ outcome, score }) => outcome === "failed" && !score?.informational)
      .map(({ log, score }) => ({
        projectId,
        logId: log.id,
        name,
        createdAt,
        reason: score?.reason,
        forCase,
      }));
    await tx.insertMany(inboxTables(tx).checkFailures, failures, { skipConflicts: true });
    const verdicts = findings.filter(({ outcome }) => outcome === "passed" || outcome === "failed");
    if (verdicts.length > 0) await watchRate(tx, check, verdicts);
    return !check.paused;
  });
}
