import { createWriteStream } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { extname } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { codeOf, messageOf, UserError } from "../../../shared/errors.ts";
import { EXPORT_FORMATS, type ExportFormat } from "../../datasets/writing/write-rows.ts";
import { say } from "../common/terminal.ts";

export interface ExportFlags {
  project?: string;
  format?: ExportFormat;
  out?: string;
}

export function appendTo(path: string, bytes: Readable): Promise<void> {
  return pipeline(bytes, createWriteStream(path, { flags: "a" }));
}

/** Writes beside the file and then renames, so that a fault never leaves half a file, or spoils an older one. */
export async function writeWhole(path: string, bytes: Readable): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    // Renaming a file over /dev/stdout or a pipe would replace it.
    const found = await stat(path).catch(() => undefined);
    if (found && !found.isFile()) return await appendTo(path, bytes);
    await pipeline(bytes, createWriteStream(partial));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    if (!(error instanceof Error && "syscall" in error)) throw error;
    const cause = codeOf(error) === "ENOENT" ? "its folder does not exist" : messageOf(error).split(",")[0];
    throw new UserError(`Cannot write ${path}: ${cause}.`);
  }
}

export async function writeExport(
  { format: given, out }: ExportFlags,
  bytesIn: (format: ExportFormat) => Readable | Promise<Readable>,
): Promise<void> {
  const format =
    given ?? EXPORT_FORMATS.find((known) => extname(out ?? "").toLowerCase() === `.${known}`) ?? "jsonl";
  if (out) {
    await writeWhole(out, await bytesIn(format));
    const isMisnamed = extname(out).toLowerCase() !== `.${format}`;
    return say(`Wrote ${out}${isMisnamed ? `, as ${format.toUpperCase()}` : ""}.`);
  }
  if (format === "xlsx" && process.stdout.isTTY)
    throw new UserError("A workbook is not text. Name a file with --out.");
  await pipeline(await bytesIn(format), process.stdout, { end: false }).catch((error: unknown) => {
    if (codeOf(error) !== "EPIPE") throw error;
  });
}
