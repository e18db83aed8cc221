import { existsSync, renameSync, rmSync } from "node:fs";
import { openDatabase } from "../../server/db/open.ts";
import { refreshReactions } from "../../server/feedback/inbox/reactions.ts";
import { inboxTables } from "../../server/feedback/inbox/tables.ts";
import { feedbackTables } from "../../server/feedback/tables.ts";
import { storeLogs } from "../../server/logs/ingest/store.ts";
import { catchUpIndex } from "../../server/logs/search/indexing.ts";
import { ensureProject } from "../../server/projects/projects.ts";
import { pastLog, seeded } from "./log-data.ts";

const AT_ONCE = 5000;

/** Of all logs, 4% have feedback, a quarter of it down, 0.2% a flag and 0.5% a failed check. Some are dismissed. */
async function react(tx, projectId, logs, random) {
  const share = (part) =>
    logs
      .filter(() => random() < part)
      .map(({ id, userId, createdAt }) => ({
        projectId,
        id,
        logId: id,
        userId,
        createdAt: new Date(createdAt),
      }));
  const feedback = share(0.04).map((row) => {
    return { ...row, latest: true, verdict: random() < 0.25 ? "down" : "up", powerUser: random() < 0.02 };
  });
  await tx.insertMany(feedbackTables(tx).feedback, feedback);
  await tx.insertMany(feedbackTables(tx).flags, share(0.002));
  const failures = share(0.005).map((row) => ({ ...row, name: "polite" }));
  await tx.insertMany(inboxTables(tx).checkFailures, failures);
  const dismissals = feedback.filter(({ verdict }) => verdict === "down" && random() < 0.4);
  await tx.insertMany(inboxTables(tx).dismissals, dismissals);
}

async function seedLogs(db, total) {
  const random = seeded(total);
  const project = await db.tx((tx) => ensureProject(tx, "shop"));
  for (let start = 0; start < total; start += AT_ONCE) {
    if (start % 100_000 === 0) console.error(`Storing ${total} logs: ${start} so far.`);
    const logs = Array.from({ length: AT_ONCE }, (_, step) => pastLog(random, start + step, total));
    await db.tx(async (tx) => {
      await storeLogs(tx, project.id, logs);
      await react(tx, project.id, logs, random);
    });
    await catchUpIndex(db);
    await refreshReactions(db, project.id);
  }
}

/** Makes a SQLite file with this many logs, by the server's own writer. One that is there is only migrated. */
export async function ensureSeeded(path, total) {
  if (!existsSync(path)) {
    const partial = `${path}.partial`;
    for (const end of ["", "-wal", "-shm"]) rmSync(partial + end, { force: true });
    const db = await openDatabase(partial);
    await seedLogs(db, total);
    await db.close();
    renameSync(partial, path);
  }
  await (await openDatabase(path)).close();
  rmSync(`${path}.backups`, { recursive: true, force: true });
}
