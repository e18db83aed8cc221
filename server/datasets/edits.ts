import { and, eq, inArray } from "drizzle-orm";
import type { Case, CaseContent, CaseOrigin } from "../../shared/datasets/case.ts";
import type { BulkAction, CaseDetail, NewCase } from "../../shared/datasets/dataset.ts";
import { inputPreviewOf } from "../../shared/datasets/dataset-changes.ts";
import { readStoryInput } from "../../shared/datasets/dataset-story.ts";
import { UserError } from "../../shared/errors.ts";
import { plural } from "../../shared/format.ts";
import { clip } from "../../shared/values.ts";
import { chunksOf } from "../db/queries.ts";
import type { Reader, Tx } from "../db/types.ts";
import { type HeldCase, heldCases } from "./case-list.ts";
import { contentOf, hashOfCase } from "./cases.ts";
import { getVersion } from "./history.ts";
import { CaseIds } from "./reading/case-ids.ts";
import { tableForm } from "./sync/table-form.ts";
import { datasetTables, type StoredDataset } from "./tables.ts";
import { type About, type CaseWrite, VersionWriter } from "./version-writer.ts";

// Each function that writes takes a dataset that is locked, and makes at most one version.

function titleOf(item: CaseContent): string {
  return `"${clip(readStoryInput(inputPreviewOf(item)).question.replace(/\s+/g, " "), 60)}"`;
}

async function heldCase(db: Reader, dataset: StoredDataset, id: string): Promise<HeldCase> {
  for await (const [held] of heldCases(db, dataset.id, [id])) if (held) return held;
  throw new UserError(`The dataset "${dataset.name}" has no case "${id}".`, "not_found");
}

export async function getCase(db: Reader, dataset: StoredDataset, id: string): Promise<CaseDetail> {
  const { row, case: item, version } = await heldCase(db, dataset, id);
  const lastChange = await getVersion(db, dataset, version);
  return {
    case: item,
    revision: row.hash ?? "archived",
    origin: row.origin,
    archived: !row.hash,
    lastChange,
  };
}

async function idsByHash(tx: Tx, datasetId: number, hashes: string[]): Promise<Map<string | null, string>> {
  const { cases } = datasetTables(tx);
  const found = new Map<string | null, string>();
  for (const chunk of chunksOf(hashes, 5000)) {
    const isWanted = and(eq(cases.datasetId, datasetId), inArray(cases.hash, chunk));
    for (const { id, hash } of await tx
      .select({ id: cases.id, hash: cases.hash })
      .from(cases)
      .where(isWanted))
      found.set(hash, id);
  }
  return found;
}

/** The id that a file's reader would give the case, so that importing it later finds it, unless that is taken. */
async function freeId(
  writer: VersionWriter,
  content: CaseContent,
  taken: Map<string, string>,
): Promise<string> {
  const tried = new Set<string>();
  const derive = new CaseIds().deriver({ has: (id) => tried.has(id) || taken.has(id) });
  for (;;) {
    const id = derive(content);
    if (!(await writer.rowsOf([id])).has(id)) return id;
    tried.add(id);
  }
}

export interface Added {
  version: number;
  /** In the order given. A case that the dataset held already is not added again, and gives its id. */
  cases: { id: string; added: boolean }[];
}

/** Safe to repeat: a case is known by its id where it has one, and otherwise by its content. */
export async function addCases(
  tx: Tx,
  dataset: StoredDataset,
  items: NewCase[],
  { origin, author, note }: About & { origin: CaseOrigin },
): Promise<Added> {
  const writer = new VersionWriter(tx, dataset);
  const hashed = items.map(await tableForm(tx, dataset)).map((item) => ({ item, hash: hashOfCase(item) }));
  const idOfHash = await idsByHash(
    tx,
    dataset.id,
    hashed.map(({ hash }) => hash),
  );
  const rows = await writer.rowsOf(items.flatMap(({ id }) => id ?? []));
  const hashOfId = new Map([...rows.values()].flatMap(({ id, hash }) => (hash ? [[id, hash] as const] : [])));
  const last = await writer.lastPosition();
  const writes: CaseWrite[] = [];
  const cases: Added["cases"] = [];
  for (const { item, hash } of hashed) {
    const id = item.id ?? idOfHash.get(hash) ?? (await freeId(writer, item, hashOfId));
    const added = hashOfId.get(id) !== hash && idOfHash.get(hash) !== id;
    cases.push({ id, added });
    if (!added) continue;
    if (hashOfId.has(id)) {
      throw new UserError(
        `Another case has the id "${id}". Edit that one, or give this one its own id.`,
        "conflict",
      );
    }
    hashOfId.set(id, hash);
    idOfHash.set(hash, id);
    const before = rows.get(id);
    const after = { syncedHash: null, ...before, id, position: last + writes.length + 1, origin, hash };
    writes.push({ before, after, content: { id, ...contentOf(item) } });
  }
  await writer.write(writes);
  const what =
    writes.length === 1 && writes[0]?.content ? titleOf(writes[0].content) : plural(writes.length, "case");
  return { version: (await writer.finish({ author, note: note || `Added ${what}` })).version, cases };
}

/** `revision` is that of the case as the editor saw it. Saving an archived case restores it. */
export async function editCase(
  tx: Tx,
  dataset: StoredDataset,
  edited: Case,
  { revision, author, note }: About & { revision: string },
): Promise<CaseDetail> {
  const item = (await tableForm(tx, dataset))(edited);
  const { row, version } = await heldCase(tx, dataset, item.id);
  const hash = hashOfCase(item);
  if (row.hash !== hash && (row.hash ?? "archived") !== revision) {
    const who = (await getVersion(tx, dataset, version)).author ?? "Someone";
    throw new UserError(
      `${who} ${row.hash ? "changed" : "archived"} this case in v${version}, after you opened it. Look at that change, then save again.`,
      "conflict",
    );
  }
  const writer = new VersionWriter(tx, dataset);
  await writer.write([{ before: row, after: { ...row, hash }, content: item }]);
  return getCase(tx, await writer.finish({ author, note: note || `Edited ${titleOf(item)}` }), item.id);
}

/** The case after the action, which is nothing once archived. */
function applied(bulk: BulkAction, { row, case: item }: HeldCase): Case | undefined {
  if (!("tags" in bulk)) return bulk.action === "restore" ? item : undefined;
  if (!row.hash) return undefined;
  const without = (tags: string[], others: string[]): string[] =>
    tags.filter((tag) => !others.some((other) => other.toLowerCase() === tag.toLowerCase()));
  const tags =
    bulk.action === "tag" ? [...item.tags, ...without(bulk.tags, item.tags)] : without(item.tags, bulk.tags);
  return { ...item, tags: [...new Set(tags)] };
}

const DONE = { tag: "Tagged", untag: "Untagged", archive: "Archived", restore: "Restored" };

export async function changeCases(
  tx: Tx,
  dataset: StoredDataset,
  ids: string[],
  bulk: BulkAction & About,
): Promise<{ version: number; cases: number }> {
  const writer = new VersionWriter(tx, dataset);
  const unseen = new Set(ids);
  for await (const batch of heldCases(tx, dataset.id, [...unseen])) {
    const writes = batch.map((held): CaseWrite => {
      unseen.delete(held.row.id);
      const content = applied(bulk, held);
      return {
        before: held.row,
        after: { ...held.row, hash: content ? hashOfCase(content) : null },
        content,
      };
    });
    await writer.write(writes);
  }
  for (const id of unseen)
    throw new UserError(`The dataset "${dataset.name}" has no case "${id}".`, "not_found");
  const cases = Object.values(writer.changes).reduce((sum, count) => sum + count);
  const note =
    bulk.note ||
    `${DONE[bulk.action]} ${plural(cases, "case")}${"tags" in bulk ? `: ${bulk.tags.join(", ")}` : ""}`;
  return { version: (await writer.finish({ author: bulk.author, note })).version, cases };
}
