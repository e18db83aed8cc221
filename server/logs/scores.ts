import { and, eq } from "drizzle-orm";
import type { Score } from "../../shared/checks/score.ts";
import { UserError } from "../../shared/errors.ts";
import type { NewScore } from "../../shared/logs/log-batch.ts";
import type { Db } from "../db/types.ts";
import { noteFields } from "./fields.ts";
import { scoreRow, scoresOf } from "./logs.ts";
import { maskingOf } from "./masking/masking.ts";
import { queueForIndex } from "./search/queue.ts";
import { logTables } from "./tables.ts";

/** A number alone says nothing of passing: 0.2 may be a good toxicity. */
export function apiScore({ name, value, reason, ...given }: NewScore): Score {
  const passed = given.passed ?? (typeof value === "boolean" ? value : null);
  return { name, source: "api", value: Number(value), passed, reason: reason ?? null };
}

/** Appends scores to a log. One that only repeats the latest of its name is left out, so a retry is safe. */
export function addScores(db: Db, projectId: number, id: string, given: NewScore[]): Promise<void> {
  return db.tx(async (tx) => {
    const { logs, scores } = logTables(tx);
    await tx.lock(`logs ${projectId}`);
    const [log] = await tx
      .select({ id: logs.id, runId: logs.runId })
      .from(logs)
      .where(and(eq(logs.projectId, projectId), eq(logs.id, id)));
    if (!log)
      throw new UserError(`There is no log "${id}" in this project. No score was saved.`, "not_found");

    const earlier = (await scoresOf(tx, projectId, [log.id])).get(log.id) ?? [];
    const masking = log.runId === null ? await maskingOf(tx, projectId) : undefined;
    const masked = given.map((score) => ({ ...score, ...masking?.fields({ reason: score.reason }) }));
    const added = masked.map(apiScore).filter(({ name, value, passed, reason }) => {
      const latest = earlier.findLast((score) => score.source === "api" && score.name === name);
      return latest?.value !== value || latest.passed !== passed || latest.reason !== reason;
    });
    await tx.insertMany(
      scores,
      added.map((score) => scoreRow({ projectId, id, createdAt: new Date() }, score)),
    );
    if (log.runId !== null || added.length === 0) return;
    await noteFields(tx, projectId, [{ scores: added }]);
    await queueForIndex(tx, projectId, [id]);
  });
}
