import { basename } from "node:path";
import type { Case } from "../../../shared/datasets/case.ts";
import { changeOf } from "../../../shared/datasets/dataset-changes.ts";
import type { ImportOutcome, ImportProgress } from "../../../shared/datasets/dataset-import.ts";
import { UserError } from "../../../shared/errors.ts";
import { isSamePath } from "../../base/paths.ts";
import type { Db, Reader, Tx } from "../../db/types.ts";
import { ensureProject, findProject } from "../../projects/projects.ts";
import { countCases, findCases, hashOfCase, newestOf, variableNames } from "../cases.ts";
import { findDataset, lockDataset, updateDataset } from "../datasets.ts";
import { inspectCaseFile } from "../reading/inspect.ts";
import { ADD_HEADER, howToSet, quotedList } from "../reading/remedies.ts";
import { openCaseFile } from "../reading/source.ts";
import type { CaseFileOptions, CaseSource } from "../reading/types.ts";
import type { CaseRow, StoredDataset } from "../tables.ts";
import { type About, type CaseWrite, caseRowsOf, VersionWriter } from "../version-writer.ts";
import { ImportNotes, withKeptFields } from "./notes.ts";

export interface Import extends About {
  project: string;
  dataset: string;
  /** Absolute, unless there is a `source`. */
  path: string;
  /** The file's cases, where `openWithInput` has read them already. */
  source?: CaseSource;
  options: Omit<CaseFileOptions, "onProgress"> & { name: string };
  /** Sees each batch with the names that its templates may read, and may refuse it. */
  inspect(cases: Case[], variables: string[]): Promise<void>;
  onProgress?(progress: ImportProgress): void;
}

const CHANGES_SHOWN = 5;

/** A suite's prompt can make an input of any columns. An import has no prompt, so it must be told. */
export async function openWithInput({
  path,
  options,
  onProgress,
}: Pick<Import, "path" | "options" | "onProgress">): Promise<CaseSource> {
  const source = await openCaseFile(path, {
    ...options,
    onProgress: (rows) => onProgress?.({ stage: "reading", rows, total: null }),
  });
  if (source.names.input !== undefined || source.hasTurns || source.hasAttachments || options.input === "")
    return source;
  // The export of a dataset whose cases are only columns has an input column with nothing in it.
  if ((await inspectCaseFile(path, options)).mapping.input !== undefined) return source;
  throw new UserError(
    `${source.name} has no column that is recognised as the input, such as "input" or "question". ` +
      `Name one of ${quotedList(source.columns)} ${howToSet("input", source.columns[0] ?? "COLUMN", options)}. ` +
      `If the first row is a case, the file lacks a header. ${ADD_HEADER}.`,
  );
}

/** A case of the file, beside what the dataset has under its id. */
interface Incoming {
  content: Case;
  hash: string;
  /** The hash of the file's row alone, without what the case keeps. */
  fileHash: string;
  before: CaseRow | undefined;
  replaced: Case | undefined;
}

type Writing = (incoming: Incoming) => CaseWrite;

async function lineUp(
  db: Reader,
  dataset: StoredDataset | undefined,
  source: CaseSource,
  batch: Case[],
): Promise<Incoming[]> {
  const ids = batch.map(({ id }) => id);
  const rows = dataset?.version ? await caseRowsOf(db, dataset.id, ids) : undefined;
  const hashed = batch.map((item) => ({ item, fileHash: hashOfCase(item), before: rows?.get(item.id) }));
  const differing = hashed.flatMap(({ before, fileHash }) =>
    before?.hash && before.hash !== fileHash ? before.id : [],
  );
  const held =
    dataset && differing.length > 0 ? await findCases(db, newestOf(dataset), differing) : undefined;
  return hashed.map(({ item, fileHash, before }) => {
    const replaced = held?.get(item.id);
    const content = replaced ? withKeptFields(item, replaced, source) : item;
    return { content, hash: replaced ? hashOfCase(content) : fileHash, fileHash, before, replaced };
  });
}

/** Goes through the file beside the dataset, and writes each batch if it is given the means. */
async function merge(
  db: Reader,
  dataset: StoredDataset | undefined,
  source: CaseSource,
  { inspect, options, onProgress }: Pick<Import, "inspect" | "options" | "onProgress">,
  saving?: { writer: VersionWriter; writeOf: Writing },
): Promise<Omit<ImportOutcome, "dataset" | "version">> {
  const held = dataset ? await countCases(db, dataset.id) : 0;
  const variables = [source, dataset].flatMap((known) => (known ? variableNames(known) : []));
  const counts = { added: 0, changed: 0, unchanged: 0 };
  const changes: ImportOutcome["changes"] = [];
  const notes = new ImportNotes(source);
  let done = 0;
  for await (const batch of source.batches()) {
    await inspect(batch, variables);
    const writes: CaseWrite[] = [];
    for (const incoming of await lineUp(db, dataset, source, batch)) {
      const { content, hash, before, replaced } = incoming;
      notes.see(content, replaced);
      const kind = !before?.hash ? "added" : before.hash === hash ? "unchanged" : "changed";
      counts[kind]++;
      if (kind === "changed" && changes.length < CHANGES_SHOWN) changes.push(changeOf(replaced, content));
      if (saving && kind !== "unchanged") writes.push(saving.writeOf(incoming));
    }
    await saving?.writer.write(writes);
    done += batch.length;
    onProgress?.({ stage: saving ? "saving" : "comparing", rows: done, total: source.count });
  }
  const others = held - counts.changed - counts.unchanged;
  return { ...counts, others, changes, notes: [...(source.notes ?? []), ...notes.sentences(options)] };
}

/** What `importCases` would do. */
export async function planImport(db: Reader, job: Import): Promise<ImportOutcome> {
  const source = job.source ?? (await openWithInput(job));
  const project = await findProject(db, job.project);
  const dataset = project && (await findDataset(db, project.id, job.dataset));
  const plan = await merge(db, dataset, source, job);
  const version = (dataset?.version ?? 0) + (plan.added + plan.changed > 0 ? 1 : 0);
  return { dataset: dataset?.name ?? job.dataset, version, ...plan };
}

function writingInto({ sourceFile }: StoredDataset, path: string, lastPosition: number): Writing {
  let position = lastPosition;
  const isSource = isSamePath(sourceFile, path);
  return ({ content, hash, fileHash, before }) => {
    const after = {
      id: content.id,
      position: before?.position ?? ++position,
      origin: before?.hash ? before.origin : isSource ? ("file" as const) : ("import" as const),
      hash,
      // Another file says nothing of what the suite's file holds.
      syncedHash: isSource || !sourceFile ? fileHash : (before?.syncedHash ?? null),
      importedFrom: sourceFile ? null : path,
    };
    return { before, after, content };
  };
}

/** Adds the source's cases to a locked dataset and updates those with the same ids, as one version. */
export async function storeImport(
  tx: Tx,
  locked: StoredDataset,
  source: CaseSource,
  job: Omit<Import, "project" | "dataset">,
): Promise<ImportOutcome> {
  const writer = new VersionWriter(tx, locked, source.files);
  const writeOf = writingInto(locked, job.path, await writer.lastPosition());
  const outcome = await merge(tx, locked, source, job, { writer, writeOf });
  if (!locked.sourceFile) await updateDataset(tx, locked, { names: { ...source.names, ...locked.names } });
  const note = job.note || `Imported ${basename(job.options.name)}`;
  const { name, version } = await writer.finish({ author: job.author, note });
  return { dataset: name, version, ...outcome };
}

/** Imports the whole file or none of it. */
export async function importCases(db: Db, job: Import): Promise<ImportOutcome> {
  const source = job.source ?? (await openWithInput(job));
  return db.tx(async (tx) => {
    const locked = await lockDataset(tx, (await ensureProject(tx, job.project)).id, job.dataset);
    return storeImport(tx, locked, source, job);
  });
}
