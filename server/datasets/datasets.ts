import { and, eq, isNotNull, or } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import { shownPath } from "../base/paths.ts";
import { suggest } from "../base/suggest.ts";
import { only, type Reader, type Tx } from "../db/types.ts";
import { datasetTables, type StoredDataset } from "./tables.ts";

/** The dataset that has this name, or had it before it was renamed. */
export async function findDataset(
  db: Reader,
  projectId: number,
  name: string,
): Promise<StoredDataset | undefined> {
  const { datasets } = datasetTables(db);
  const found = await db
    .select()
    .from(datasets)
    .where(
      and(eq(datasets.projectId, projectId), or(eq(datasets.name, name), isNotNull(datasets.formerNames))),
    );
  return found.find((dataset) => dataset.name === name || dataset.formerNames?.includes(name));
}

export async function getDataset(db: Reader, projectId: number, name: string): Promise<StoredDataset> {
  const dataset = await findDataset(db, projectId, name);
  if (dataset) return dataset;
  const { datasets } = datasetTables(db);
  const known = await db
    .select({ name: datasets.name })
    .from(datasets)
    .where(eq(datasets.projectId, projectId));
  const names = known.map((other) => other.name);
  throw new UserError(
    `There is no dataset "${name}". ${suggest(name, names, "The project has")}`.trim(),
    "not_found",
  );
}

/** The dataset as it is once no other writer holds it. It stays locked until the transaction ends. */
export async function relock(tx: Tx, { id }: Pick<StoredDataset, "id">): Promise<StoredDataset> {
  const { datasets } = datasetTables(tx);
  await tx.lock(`dataset ${id}`);
  return only(await tx.select().from(datasets).where(eq(datasets.id, id)));
}

async function lockName(tx: Tx, projectId: number, name: string): Promise<StoredDataset | undefined> {
  await tx.lock(`dataset name ${projectId} ${name}`);
  const known = await findDataset(tx, projectId, name);
  return known && relock(tx, known);
}

async function insertDataset(tx: Tx, projectId: number, name: string): Promise<StoredDataset> {
  const fresh = { projectId, name, version: 0, names: {}, columns: [], createdAt: new Date() };
  return only(await tx.insert(datasetTables(tx).datasets).values(fresh).returning());
}

/** The dataset of this name, made on first use, and locked against other writers until the transaction ends. */
export async function lockDataset(tx: Tx, projectId: number, name: string): Promise<StoredDataset> {
  return (await lockName(tx, projectId, name)) ?? insertDataset(tx, projectId, name);
}

export async function updateDataset(
  tx: Tx,
  { id }: StoredDataset,
  update: Partial<Pick<StoredDataset, "name" | "formerNames" | "names" | "archivedAt">>,
): Promise<StoredDataset> {
  const { datasets } = datasetTables(tx);
  return only(await tx.update(datasets).set(update).where(eq(datasets.id, id)).returning());
}

/** A former name passes to whoever asks for it, unless a suite's file would then land in the wrong dataset. */
async function freeName(tx: Tx, projectId: number, name: string, forId?: number): Promise<void> {
  const holder = await lockName(tx, projectId, name);
  if (!holder || holder.id === forId) return;
  if (holder.name === name) {
    const where = holder.archivedAt ? ", among the archived ones" : "";
    throw new UserError(`A dataset named "${name}" exists already${where}. Choose another name.`, "conflict");
  }
  if (holder.sourceSuite) {
    throw new UserError(
      `"${holder.name}" was named "${name}", and ${shownPath(holder.sourceSuite)} may still call it so. Choose another name.`,
      "conflict",
    );
  }
  await updateDataset(tx, holder, { formerNames: holder.formerNames?.filter((other) => other !== name) });
}

export async function createDataset(tx: Tx, projectId: number, name: string): Promise<StoredDataset> {
  await freeName(tx, projectId, name);
  return insertDataset(tx, projectId, name);
}

export async function renameDataset(tx: Tx, dataset: StoredDataset, name: string): Promise<StoredDataset> {
  await freeName(tx, dataset.projectId, name, dataset.id);
  const locked = await relock(tx, dataset);
  const formerNames = [...(locked.formerNames ?? []), locked.name].filter((other) => other !== name);
  return updateDataset(tx, locked, { name, formerNames });
}
