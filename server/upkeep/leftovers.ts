import { setImmediate as nextTurn } from "node:timers/promises";
import { and, eq, gt, inArray, isNull, type SQL, sql } from "drizzle-orm";
import { isRecord } from "../../shared/values.ts";
import { attachmentTables } from "../datasets/attachments/tables.ts";
import { datasetTables } from "../datasets/tables.ts";
import { chunksOf } from "../db/queries.ts";
import type { Db, Reader, Tx } from "../db/types.ts";
import { logTables } from "../logs/tables.ts";

/** What logs share with others, and so goes only with the last that uses it. */
export interface Leftovers {
  /** By hash. */
  attachments: Set<string>;
  /** The names of metadata fields, which some apps make of their users' data. */
  fields: Set<string>;
}

const ROWS_AT_ONCE = 500;

const mentions = (db: Reader, column: unknown, text: string): SQL =>
  sql`${sql.raw(db.dialect === "sqlite" ? "instr" : "strpos")}(${column}, ${text}) > 0`;

function hashesIn(holder: unknown): string[] {
  const listed = isRecord(holder) ? [holder.attachments].flat() : [];
  return listed.flatMap((entry) => (isRecord(entry) && typeof entry.hash === "string" ? entry.hash : []));
}

/** What each of the next production logs uses. */
export async function usesOfLogs(db: Reader, projectId: number, where: SQL, limit = ROWS_AT_ONCE) {
  const { logs } = logTables(db);
  const attaching = sql`case when ${mentions(db, logs.variables, '"attachments"')} then ${logs.variables} end`;
  const rows = await db
    .select({
      seq: logs.seq,
      id: logs.id,
      metadata: logs.metadata,
      variables: attaching.mapWith(logs.variables),
    })
    .from(logs)
    .where(and(eq(logs.projectId, projectId), where))
    .orderBy(logs.seq)
    .limit(limit);
  return rows.map(({ seq, id, metadata, variables }) => {
    return { seq, id, fields: Object.keys(metadata ?? {}), attachments: hashesIn(variables) };
  });
}

/** Those of these attachments that no case has, or has ever had. */
async function inNoCase(db: Reader, projectId: number, hashes: Set<string>): Promise<Set<string>> {
  const { datasets, caseRevisions: revisions } = datasetTables(db);
  const unused = new Set(hashes);
  const own = db.select({ id: datasets.id }).from(datasets).where(eq(datasets.projectId, projectId));
  const attaches = and(inArray(revisions.datasetId, own), mentions(db, revisions.content, '"attachments"'));
  const attaching =
    unused.size > 0 ? await db.select({ seq: revisions.seq }).from(revisions).where(attaches) : [];
  for (const some of chunksOf(attaching, ROWS_AT_ONCE)) {
    const seqs = some.map(({ seq }) => seq);
    const rows = await db
      .select({ content: revisions.content })
      .from(revisions)
      .where(inArray(revisions.seq, seqs));
    for (const hash of rows.flatMap(({ content }) => hashesIn(content))) unused.delete(hash);
  }
  return unused;
}

/** Those of the candidates that only the logs in `going` use. It reads logs until each has been found in use. */
export async function unusedAmong(
  db: Db,
  projectId: number,
  candidates: Leftovers,
  going = new Set<string>(),
): Promise<Leftovers> {
  const { logs } = logTables(db);
  const attachments = await inNoCase(db, projectId, candidates.attachments);
  const fields = new Set(candidates.fields);
  let after: number | undefined = 0;
  while (after !== undefined && attachments.size + fields.size > 0) {
    const page = await usesOfLogs(db, projectId, sql`${isNull(logs.runId)} and ${gt(logs.seq, after)}`);
    for (const log of page.filter(({ id }) => !going.has(id))) {
      for (const hash of log.attachments) attachments.delete(hash);
      for (const name of log.fields) fields.delete(name);
    }
    after = page.at(-1)?.seq;
    await nextTurn();
  }
  return { attachments, fields };
}

export async function deleteLeftovers(tx: Tx, projectId: number, leftovers: Leftovers): Promise<void> {
  const { attachments } = attachmentTables(tx);
  const { logFields } = logTables(tx);
  // A case may have been given one since they were found.
  for (const hashes of chunksOf([...(await inNoCase(tx, projectId, leftovers.attachments))], ROWS_AT_ONCE))
    await tx
      .delete(attachments)
      .where(and(eq(attachments.projectId, projectId), inArray(attachments.hash, hashes)));
  for (const names of chunksOf([...leftovers.fields], ROWS_AT_ONCE)) {
    const isOfProject = and(eq(logFields.projectId, projectId), eq(logFields.kind, "metadata"));
    await tx.delete(logFields).where(and(isOfProject, inArray(logFields.name, names)));
  }
}
