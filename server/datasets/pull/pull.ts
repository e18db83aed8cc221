import { readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import type { Case } from "../../../shared/datasets/case.ts";
import { fieldsOf, inputPreviewOf } from "../../../shared/datasets/dataset-changes.ts";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { shellWord } from "../../../shared/shell-words.ts";
import { canonicalJson, clip, textOf } from "../../../shared/values.ts";
import type { Store } from "../../projects/store.ts";
import { AttachmentFolder } from "../attachments/folder.ts";
import { hashOfCase } from "../cases.ts";
import { attachmentBytes, claimOf, outlineDataset } from "../operations.ts";
import type { CaseSource } from "../reading/types.ts";
import type { Sync } from "../sync/sync.ts";
import { editFile, type SuiteCases } from "./edit-file.ts";
import { findUnpulled, syncPulled } from "./operations.ts";
import type { Plan } from "./plan.ts";
import { CannotKeep } from "./splices.ts";

export interface Pull extends Pick<Sync, "dataset" | "suite" | "prefer">, SuiteCases {
  /** Reads another file in the way that the suite's own was read. */
  readLike(path: string): Promise<CaseSource>;
}

interface Pulled {
  dataset: string;
  version: number;
  /** Rows of the file. */
  added: number;
  changed: number;
  removed: number;
}

/** A table's cell holds the number 4 as the text 4, and a missing value as an empty text. */
function lostField(wanted: Case, found: Case): string | undefined {
  const [mine, theirs] = [fieldsOf(wanted), fieldsOf(found)];
  return [...mine.keys(), ...theirs.keys()].find((name) => {
    const [value, other] = [mine.get(name), theirs.get(name)];
    const mayBeText = typeof value !== "object" || Object.hasOwn(wanted.columns, name);
    return canonicalJson(value) !== canonicalJson(other) && !(mayBeText && textOf(value) === textOf(other));
  });
}

/** The edited file takes the old one's place only if it reads back as just the cases that it should hold. */
async function verify(source: CaseSource, cases: Case[], pulled: Map<string, unknown>): Promise<void> {
  const found: Case[] = [];
  for await (const batch of source.batches()) found.push(...batch);
  for (const [index, wanted] of cases.entries()) {
    const item = found[index];
    if (item?.id === wanted.id && hashOfCase(item) === hashOfCase(wanted)) continue;
    const lost = item && lostField(wanted, item);
    if (item?.id === wanted.id && !lost && pulled.has(wanted.id)) continue;
    const which = `case ${wanted.id} (${clip(inputPreviewOf(wanted), 60)})`;
    throw new CannotKeep(`${lost ? `the "${lost}" of ${which}` : which} would not read back as it is`);
  }
  if (found.length > cases.length) throw new CannotKeep("the notes below its table would be read as cases");
}

function explain(error: unknown, { source }: Pull, project: string, dataset: string): unknown {
  if (error instanceof Error && "syscall" in error)
    return new UserError(
      `Cannot write ${source.name}: ${messageOf(error).split(",")[0]}. Nothing was changed.`,
    );
  if (!(error instanceof CannotKeep)) return error;
  return new UserError(
    `The cases cannot be written into ${source.name}, because ${error.message}. Nothing was changed.\n` +
      "A JSONL file can hold any case. To move to one, run the suite once, then the command below, and name the new file as the suite's cases.\n" +
      `  thumbwheel export dataset ${shellWord(dataset)} --project ${shellWord(project)} --out ${shellWord(`${dataset}.jsonl`)}`,
  );
}

/** Syncs the file's own edits in, then writes into it what only the dataset has. */
export async function pullCases(store: Store, pull: Pull): Promise<Pulled> {
  const path = await realpath(pull.file);
  const bytes = await readFile(path);
  const held = await store.call(outlineDataset, { dataset: pull.dataset, hasFile: true });
  const sync = { dataset: pull.dataset, ...claimOf(store, pull.suite, pull.file, held) };
  const { dataset, version, cases } = await store.call(findUnpulled, {
    ...sync,
    source: pull.source,
    prefer: pull.prefer,
  });
  if (cases.length === 0) return { dataset, version, added: 0, changed: 0, removed: 0 };

  const pulled = new Map(cases.map(({ id, content }) => [id, content]));
  const { added, changed, removed } = await rewrite(store, pull, { path, bytes, dataset, pulled });
  // After the file, as a dataset that took the file to hold what it does not would lose those edits at the next run.
  const source = { ...(await pull.readLike(pull.file)), name: pull.source.name };
  return {
    dataset,
    version: await store.call(syncPulled, { ...sync, source, version }),
    added: added.length,
    changed: changed.length,
    removed: removed.length,
  };
}

interface Rewrite {
  path: string;
  /** The file as it was read. */
  bytes: Buffer;
  dataset: string;
  pulled: Map<string, Case | undefined>;
}

async function rewrite(store: Store, pull: Pull, { path, bytes, dataset, pulled }: Rewrite): Promise<Plan> {
  const draft = join(dirname(path), `.thumbwheel-pull-${process.pid}${extname(pull.file)}`);
  const beside = new AttachmentFolder(attachmentBytes(store), dirname(pull.file), pull.source.files);
  try {
    await beside.add(pulled.values());
    const { plan, edited } = await editFile({ ...pull, pathOf: beside.pathOf }, bytes, pulled);
    if (plan.cases.length === 0)
      throw new UserError(
        `Every case is archived, so ${pull.source.name} would be empty. Add or restore a case first.`,
      );
    await writeFile(draft, edited, { mode: (await stat(path)).mode });
    const source = await pull.readLike(draft).catch((error: unknown) => {
      throw error instanceof UserError
        ? new CannotKeep(`it could then not be read (${error.message})`)
        : error;
    });
    await verify(source, plan.cases, pulled);
    if (!bytes.equals(await readFile(path)))
      throw new UserError(`${pull.source.name} was saved meanwhile. Pull again.`, "conflict");
    await rename(draft, path);
    return plan;
  } catch (error) {
    await beside.undo();
    throw explain(error, pull, store.project, dataset);
  } finally {
    await rm(draft, { force: true });
  }
}
