import { and, eq, gt, isNotNull, or } from "drizzle-orm";
import type { Case } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import { isSamePath, shownPath } from "../../base/paths.ts";
import type { Tx } from "../../db/types.ts";
import { systemUser } from "../author.ts";
import { hashOfCase } from "../cases.ts";
import { lockDataset } from "../datasets.ts";
import type { CaseSource } from "../reading/types.ts";
import { type CaseRow, datasetTables, type StoredDataset } from "../tables.ts";
import { type CaseWrite, type Changes, VersionWriter } from "../version-writer.ts";
import { type Conflict, conflictError } from "./conflicts.ts";

export type Side = "file" | "database";

export interface Sync {
  projectId: number;
  dataset: string;
  source: CaseSource;
  /** Absolute paths or, through a server, paths within the checkout. They are the same where cases are inline. */
  suite: string;
  file: string;
  /** The suite that had the dataset, where that is no longer there: it has been moved or renamed. */
  replaces?: string;
  /** Default: this process's user. */
  author?: string | null;
  /** The side that wins where a case has changed on both. Without it, that is an error. */
  prefer?: Side;
  /** Sees each batch before it is stored, and may refuse it. */
  inspect?: (cases: Case[]) => Promise<void>;
}

/** Cases that a client sent come from no file. */
type SentSync = Omit<Sync, "suite" | "file"> & { suite: null; file: null };

export interface Synced {
  dataset: StoredDataset;
  changes: Changes;
  /** Cases that the dataset holds and the file does not. */
  lacking: number;
  /** Cases that have been edited or archived since the file last agreed with the dataset. */
  outdated: number;
}

/** Which side has changed since they last agreed. Null stands for a side without the case. */
function changedSide(inFile: string | null, row: CaseRow | undefined): Side | "both" {
  if (!row || row.hash === inFile || row.hash === row.syncedHash) return "file";
  return inFile === row.syncedHash ? "database" : "both";
}

function refuseSecondFile(dataset: StoredDataset, { suite, file, replaces }: Sync | SentSync): void {
  const { sourceSuite, sourceFile, name } = dataset;
  if (!suite || !sourceSuite || sourceSuite === replaces) return;
  if (isSamePath(sourceSuite, suite) || isSamePath(sourceFile, file)) return;
  throw new UserError(
    `The dataset "${name}" takes its cases from ${shownPath(sourceFile ?? sourceSuite)}, so ${shownPath(suite)} ` +
      `cannot bring its own. Give this suite another "name" or "project", or write "cases: { dataset: ${name} }". ` +
      `If it takes the place of ${shownPath(sourceSuite)}, delete that.`,
    "conflict",
  );
}

/** The rows of the cases that are in the dataset, or were in the file at the last sync. */
async function* rowsInUse(tx: Tx, datasetId: number): AsyncGenerator<CaseRow[]> {
  const { cases } = datasetTables(tx);
  const isInUse = and(eq(cases.datasetId, datasetId), or(isNotNull(cases.hash), isNotNull(cases.syncedHash)));
  for (let after: string | undefined = ""; after !== undefined; ) {
    const rows: CaseRow[] = await tx
      .select()
      .from(cases)
      .where(and(isInUse, gt(cases.id, after)))
      .orderBy(cases.id)
      .limit(2000);
    yield rows;
    after = rows.at(-1)?.id;
  }
}

/** Where a suite's file was imported before its first run, that import counts as the last sync. No other does. */
function asSeenFrom(file: string | null, row: CaseRow): CaseRow {
  if (row.importedFrom === null) return row;
  if (!isSamePath(row.importedFrom, file)) return { ...row, syncedHash: null };
  return row.origin === "import" ? { ...row, origin: "file" } : row;
}

/** Brings a suite's file into its dataset, as a three-way merge in which neither side's changes are lost. */
export async function syncCases(tx: Tx, sync: Sync | SentSync): Promise<Synced> {
  const { source, prefer, author = systemUser() } = sync;
  const locked = await lockDataset(tx, sync.projectId, sync.dataset);
  refuseSecondFile(locked, sync);
  const writer = new VersionWriter(tx, locked, source.files);
  const conflicts: Conflict[] = [];
  const counts = { lacking: 0, outdated: 0 };
  const seen = new Set<string>();

  const takesFile = (
    id: string,
    item: Case | undefined,
    hash: string | null,
    row: CaseRow | undefined,
  ): boolean => {
    const side = changedSide(hash, row);
    if (side === "both" && !prefer) conflicts.push({ id, inFile: item });
    return (side === "both" ? prefer : side) === "file";
  };

  for await (const batch of source.batches()) {
    await sync.inspect?.(batch);
    const rows = await writer.rowsOf(batch.map(({ id }) => id));
    const writes = batch.map((content): CaseWrite => {
      const { id } = content;
      const before = rows.get(id);
      const row = before && asSeenFrom(sync.file, before);
      const syncedHash = hashOfCase(content);
      const hash = takesFile(id, content, syncedHash, row) ? syncedHash : (row?.hash ?? null);
      if (hash !== syncedHash) counts.outdated++;
      const position = seen.add(id).size;
      return { before, content, after: { id, position, origin: row?.origin ?? "file", hash, syncedHash } };
    });
    await writer.write(writes);
  }

  const absent: CaseRow[] = [];
  if (locked.version > 0) {
    for await (const rows of rowsInUse(tx, locked.id)) absent.push(...rows.filter(({ id }) => !seen.has(id)));
  }
  absent.sort((a, b) => a.position - b.position || a.seq - b.seq);
  const writes = absent.map((before): CaseWrite => {
    const row = asSeenFrom(sync.file, before);
    const { id, origin } = row;
    // Only a case that came from this file may go with it: an older checkout lacks what was pulled later.
    const cameFromFile = origin === "file" && row.syncedHash !== null;
    const isRemoved = !row.hash || (cameFromFile && takesFile(id, undefined, null, row));
    const position = isRemoved ? row.position : seen.size + ++counts.lacking;
    return { before, after: { id, origin, position, hash: isRemoved ? null : row.hash, syncedHash: null } };
  });
  if (conflicts.length > 0)
    throw await conflictError(tx, locked, source.name, conflicts, sync.suite ? "flag" : "option");
  await writer.write(writes);

  const { datasets } = datasetTables(tx);
  const claim = { names: source.names, sourceSuite: sync.suite, sourceFile: sync.file };
  await tx.update(datasets).set(claim).where(eq(datasets.id, locked.id));
  const dataset = await writer.finish({ author, note: `Synced from ${source.name}` });
  return { dataset: { ...dataset, ...claim }, changes: writer.changes, ...counts };
}
