import { UserError } from "../../../shared/errors.ts";
import type { LogReceipt } from "../../../shared/logs/log-batch.ts";
import { batched } from "../../db/batch.ts";
import type { Db } from "../../db/types.ts";
import { withCosts } from "../../models/step-costs.ts";
import { ensureProject } from "../../projects/projects.ts";
import { type AcceptedLog, acceptLog } from "./accept.ts";
import { storeLogs } from "./store.ts";

const writers = new WeakMap<Db, Map<string, (logs: AcceptedLog[]) => Promise<void>>>();

/** Requests that arrive together are stored as one batch, as the queries around a log cost more than it does. */
function writerFor(db: Db, project: string): (logs: AcceptedLog[]) => Promise<void> {
  const ofDb = writers.get(db) ?? new Map();
  const write =
    ofDb.get(project) ??
    batched<AcceptedLog[]>(db, async (tx, batches) => {
      await storeLogs(tx, (await ensureProject(tx, project)).id, batches.flat());
    });
  writers.set(db, ofDb.set(project, write));
  return write;
}

/** Stores the sound logs of a batch, and resolves once they are on disk. A bad log costs no other its place. */
export async function ingestLogs(
  db: Db,
  project: string,
  batch: unknown[],
  bytes = Infinity,
): Promise<LogReceipt> {
  const accepted: AcceptedLog[] = [];
  const rejected: LogReceipt["rejected"] = [];
  for (const [index, sent] of batch.entries()) {
    try {
      accepted.push(acceptLog(sent, { cameIn: bytes }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      rejected.push({ index, error: error.message });
    }
  }
  for (const log of accepted) if (log.steps) log.steps = await withCosts(log.steps);
  if (accepted.length > 0) await writerFor(db, project)(accepted);
  return { ids: accepted.map(({ id }) => id), rejected };
}
