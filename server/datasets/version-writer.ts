import { and, eq, inArray, isNull, max, sql } from "drizzle-orm";
import type { Case } from "../../shared/datasets/case.ts";
import { inputPreviewOf } from "../../shared/datasets/dataset-changes.ts";
import { countTurns } from "../../shared/datasets/dataset-story.ts";
import { previewOf } from "../../shared/messages.ts";
import { isBlank } from "../../shared/values.ts";
import { chunksOf } from "../db/queries.ts";
import { only, type Reader, type Tx } from "../db/types.ts";
import { signedName } from "../projects/actor.ts";
import { type AttachedFiles, attachmentKeeper } from "./attachments/store.ts";
import { contentOf, countCases } from "./cases.ts";
import { type CaseRow, datasetTables, type StoredDataset } from "./tables.ts";

export interface CaseWrite {
  /** The case's row as it stands, where it has one. */
  before: CaseRow | undefined;
  after: Pick<CaseRow, "id" | "position" | "origin" | "hash" | "syncedHash"> & {
    importedFrom?: string | null;
  };
  /** Needed where `after.hash` is a new one. */
  content?: Case;
}

export interface Changes {
  added: number;
  changed: number;
  removed: number;
}

/** Who made a version, and why. */
export interface About {
  author?: string | null;
  note?: string | null;
}

const ROWS_PER_STATEMENT = 500;
const MUTABLE = ["position", "origin", "hash", "syncedHash", "importedFrom"] as const;

export async function caseRowsOf(
  db: Reader,
  datasetId: number,
  ids: string[],
): Promise<Map<string, CaseRow>> {
  const { cases } = datasetTables(db);
  const found = new Map<string, CaseRow>();
  for (const chunk of chunksOf(ids, ROWS_PER_STATEMENT)) {
    const isWanted = and(eq(cases.datasetId, datasetId), inArray(cases.id, chunk));
    for (const row of await db.select().from(cases).where(isWanted)) found.set(row.id, row);
  }
  return found;
}

/** Writes changes to a locked dataset's cases, each case at most once. Together they make one version. */
export class VersionWriter {
  readonly changes: Changes = { added: 0, changed: 0, removed: 0 };
  readonly #tx: Tx;
  readonly #dataset: StoredDataset;
  readonly #columns: Set<string>;
  readonly #keepAttachments: (cases: Case[]) => Promise<void>;

  constructor(tx: Tx, dataset: StoredDataset, files?: AttachedFiles) {
    this.#keepAttachments = attachmentKeeper(tx, dataset.projectId, files);
    this.#tx = tx;
    this.#dataset = dataset;
    this.#columns = new Set(dataset.columns);
  }

  async rowsOf(ids: string[]): Promise<Map<string, CaseRow>> {
    return this.#dataset.version === 0 ? new Map() : caseRowsOf(this.#tx, this.#dataset.id, ids);
  }

  async lastPosition(): Promise<number> {
    const { cases } = datasetTables(this.#tx);
    const rows = await this.#tx
      .select({ position: max(cases.position) })
      .from(cases)
      .where(eq(cases.datasetId, this.#dataset.id));
    return only(rows).position ?? 0;
  }

  async write(writes: CaseWrite[]): Promise<void> {
    for (const chunk of chunksOf(writes, ROWS_PER_STATEMENT)) {
      await this.#writeRows(chunk);
      await this.#writeRevisions(chunk.filter(({ before, after }) => (before?.hash ?? null) !== after.hash));
    }
  }

  /** Records the version, unless no content has changed, and gives the dataset as it now is. */
  async finish({ author, note }: About): Promise<StoredDataset> {
    const tx = this.#tx;
    if (Object.values(this.changes).every((count) => count === 0)) return this.#dataset;
    const { datasets, datasetVersions } = datasetTables(tx);
    const { id: datasetId, version } = this.#dataset;
    const entry = {
      datasetId,
      number: version + 1,
      author: signedName(author),
      note,
      ...this.changes,
      cases: await countCases(tx, datasetId),
      createdAt: new Date(),
    };
    await tx.insert(datasetVersions).values(entry);
    // A dataset that is in use again must not stay out of sight.
    const update = { version: entry.number, columns: [...this.#columns], archivedAt: null };
    return only(await tx.update(datasets).set(update).where(eq(datasets.id, datasetId)).returning());
  }

  async #writeRows(writes: CaseWrite[]): Promise<void> {
    const { cases } = datasetTables(this.#tx);
    const rowOf = ({ after }: CaseWrite): typeof cases.$inferInsert => {
      const { id, position, origin, hash, syncedHash, importedFrom } = after;
      return { datasetId: this.#dataset.id, id, position, origin, hash, syncedHash, importedFrom };
    };
    const updates = writes.filter(
      ({ before, after }) => before && MUTABLE.some((field) => before[field] !== (after[field] ?? null)),
    );
    await this.#tx.insertMany(cases, writes.filter(({ before }) => !before).map(rowOf));
    if (updates.length === 0) return;
    // An upsert is the one way to give many rows different values that both databases share.
    await this.#tx
      .insert(cases)
      .values(updates.map(rowOf))
      .onConflictDoUpdate({
        target: [cases.datasetId, cases.id],
        set: {
          position: sql`excluded.position`,
          origin: sql`excluded.origin`,
          importedFrom: sql`excluded.imported_from`,
          hash: sql`excluded.hash`,
          syncedHash: sql`excluded.synced_hash`,
        },
      });
  }

  async #writeRevisions(writes: CaseWrite[]): Promise<void> {
    const { caseRevisions } = datasetTables(this.#tx);
    const datasetId = this.#dataset.id;
    const version = this.#dataset.version + 1;
    const ended = writes.filter(({ before }) => before?.hash).map(({ after }) => after.id);
    if (ended.length > 0) {
      const isCurrent = and(eq(caseRevisions.datasetId, datasetId), isNull(caseRevisions.toVersion));
      await this.#tx
        .update(caseRevisions)
        .set({ toVersion: version })
        .where(and(isCurrent, inArray(caseRevisions.caseId, ended)));
    }

    await this.#keepAttachments(writes.flatMap(({ after, content }) => (after.hash && content) || []));
    const revisions: (typeof caseRevisions.$inferInsert)[] = [];
    for (const { before, after, content } of writes) {
      this.changes[!after.hash ? "removed" : before?.hash ? "changed" : "added"]++;
      if (!after.hash) continue;
      if (!content) throw new Error(`Case ${after.id} has a new hash but no content.`);
      for (const column in content.columns) this.#columns.add(column);
      const expected = content.turns.at(-1)?.expected ?? content.expected;
      revisions.push({
        datasetId,
        caseId: after.id,
        fromVersion: version,
        hash: after.hash,
        tags: content.tags,
        inputPreview: inputPreviewOf(contentOf(content)),
        expectedPreview: isBlank(expected) ? null : previewOf(expected),
        turns: countTurns(content),
        hasAttachments: Boolean(content.attachments?.length),
        content: contentOf(content),
      });
    }
    await this.#tx.insertMany(caseRevisions, revisions);
  }
}
