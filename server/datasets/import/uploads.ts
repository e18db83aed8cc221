import { createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { ImportProgress } from "../../../shared/datasets/dataset-import.ts";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { newId } from "../../base/identity.ts";

/** A file that waits on disk while someone chooses how to import it. */
export interface Upload {
  id: string;
  project: string;
  name: string;
  path: string;
  progress: ImportProgress;
  expiry: NodeJS.Timeout;
}

const KEPT_MS = 3_600_000;
const uploads = new Map<string, Upload>();
let folder: string | undefined;

function makeFolder(): string {
  const made = mkdtempSync(join(tmpdir(), "thumbwheel-uploads-"));
  process.once("exit", () => rmSync(made, { recursive: true, force: true }));
  return made;
}

export function refuseLargeUpload(name: string, bytes: number): void {
  if (bytes <= LIMITS.importBytes) return;
  const limit = `${LIMITS.importBytes / MB} MB`;
  throw new UserError(
    `${name} is larger than the limit of ${limit}. Split it into smaller files.`,
    "too_large",
  );
}

export async function receiveUpload(
  project: string,
  name: string,
  body: AsyncIterable<Uint8Array>,
): Promise<Upload> {
  folder ??= makeFolder();
  const id = newId();
  const path = join(folder, id);
  async function* withinLimit(): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    for await (const piece of body) {
      bytes += piece.length;
      refuseLargeUpload(name, bytes);
      yield piece;
    }
  }
  await pipeline(withinLimit, createWriteStream(path)).catch(async (error: unknown) => {
    await rm(path, { force: true });
    throw error;
  });
  const expiry = setTimeout(() => discardUpload(upload), KEPT_MS).unref();
  const upload: Upload = {
    id,
    project,
    name,
    path,
    progress: { stage: "reading", rows: 0, total: null },
    expiry,
  };
  uploads.set(id, upload);
  return upload;
}

export function getUpload(project: string, id: string): Upload {
  const upload = uploads.get(id);
  if (upload?.project !== project) {
    throw new UserError(
      "This upload is gone: one is kept for an hour, and not past a restart. Choose the file again.",
      "not_found",
    );
  }
  upload.expiry.refresh();
  return upload;
}

export async function discardUpload({ id, path, expiry }: Upload): Promise<void> {
  clearTimeout(expiry);
  uploads.delete(id);
  await rm(path, { force: true });
}
