import { and, eq } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import { suggest } from "../base/suggest.ts";
import { only, type Reader, type Tx } from "../db/types.ts";
import { datasetTables, type StoredDataset } from "./tables.ts";

export async function findDataset(
  db: Reader,
  projectId: number,
  name: string,
): Promise<StoredDataset | undefined> {
  const { datasets } = datasetTables(db);
  const [dataset] = await db
    .select()
    .from(datasets)
    .where(and(eq(datasets.projectId, projectId), eq(datasets.name, name)));
  return dataset;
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

/** The dataset of this name, made on first use, and locked against other writers until the transaction ends. */
export async function lockDataset(tx: Tx, projectId: number, name: string): Promise<StoredDataset> {
  await tx.lock(`dataset ${projectId} ${name}`);
  const known = await findDataset(tx, projectId, name);
  if (known) return known;
  const fresh = { projectId, name, version: 0, names: {}, columns: [], createdAt: new Date() };
  return only(await tx.insert(datasetTables(tx).datasets).values(fresh).returning());
}
