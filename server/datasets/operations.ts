import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { and, count, eq, inArray } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import { checkoutOf, pathInCheckout } from "../base/paths.ts";
import { chunksOf } from "../db/queries.ts";
import { only } from "../db/types.ts";
import { findProject } from "../projects/projects.ts";
import { operation, type Place, projectIdAt, type Store } from "../projects/store.ts";
import { getAttachment, storedTypes } from "./attachments/store.ts";
import { systemUser } from "./author.ts";
import { CASES_PER_READ, columnsBeyondFile, readRevisions, type StoredCase } from "./cases.ts";
import { findDataset, getDataset } from "./datasets.ts";
import type { Sync } from "./sync/sync.ts";
import { datasetTables, type StoredDataset } from "./tables.ts";

export interface WantedDataset {
  dataset: string;
  /** A file brings its cases, so it need not exist yet. */
  hasFile: boolean;
}

export async function datasetAt(
  place: Place,
  { dataset, hasFile }: WantedDataset,
): Promise<StoredDataset | undefined> {
  if (!hasFile) return getDataset(place.db, await projectIdAt(place), dataset);
  const project = await findProject(place.db, place.project);
  return project && findDataset(place.db, project.id, dataset);
}

/** With a file, its `columns` are those of the cases that the file lacks. */
export type DatasetOutline = Pick<StoredDataset, "names" | "columns" | "sourceSuite">;

export const outlineDataset = operation(
  "read",
  "outline-dataset",
  async (place, wanted: WantedDataset): Promise<DatasetOutline | undefined> => {
    const found = await datasetAt(place, wanted);
    if (!found) return undefined;
    const { id, names, columns, sourceSuite } = found;
    return { names, sourceSuite, columns: wanted.hasFile ? await columnsBeyondFile(place.db, id) : columns };
  },
);

export const readCases = operation(
  "read",
  "read-cases",
  async (place, { revisions }: { revisions: number[] }) => {
    const { caseRevisions, datasets } = datasetTables(place.db);
    const { held } = only(
      await place.db
        .select({ held: count() })
        .from(caseRevisions)
        .innerJoin(datasets, eq(datasets.id, caseRevisions.datasetId))
        .where(and(eq(datasets.projectId, await projectIdAt(place)), inArray(caseRevisions.seq, revisions))),
    );
    if (held < revisions.length) throw new UserError("This project has no such case.", "not_found");
    const cases: StoredCase[] = [];
    for await (const batch of readRevisions(place.db, revisions)) cases.push(...batch);
    return cases;
  },
);

export async function* revisionsIn(store: Store, all: number[]): AsyncGenerator<StoredCase[]> {
  if (store.db) return yield* readRevisions(store.db, all);
  for (const revisions of chunksOf(all, CASES_PER_READ)) yield await store.call(readCases, { revisions });
}

export const readAttachment = operation(
  "read",
  "read-attachment",
  async (place, { hash }: { hash: string }) =>
    Readable.from([(await getAttachment(place.db, await projectIdAt(place), hash)).bytes]),
);

export function attachmentBytes(store: Store): (hash: string) => Promise<Buffer> {
  return async (hash) => buffer(await store.call(readAttachment, { hash }));
}

/** It counts as a write, so that a key that is too weak is refused before a large file is sent. */
export const lackingAttachments = operation(
  "write",
  "lacking-attachments",
  async ({ db, project }, { hashes }: { hashes: string[] }) => {
    const found = await findProject(db, project);
    const held = found && (await storedTypes(db, found.id, hashes));
    return hashes.filter((hash) => !held?.has(hash));
  },
);

/** A server is told a file's path within its checkout, which is the same for every job and every laptop. */
export function storedPath(store: Store, path: string): string {
  return store.db ? path : pathInCheckout(path);
}

/** Whose cases these are. */
export type Claim = Pick<Sync, "suite" | "file" | "replaces" | "author">;

export function claimOf(store: Store, suite: string, file: string, held: DatasetOutline | undefined): Claim {
  const holder = held?.sourceSuite;
  const isGone = holder && !existsSync(resolve(checkoutOf(suite), holder));
  return {
    suite: storedPath(store, suite),
    file: storedPath(store, file),
    replaces: isGone ? holder : undefined,
    author: systemUser(),
  };
}
