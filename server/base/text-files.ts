import { createReadStream } from "node:fs";
import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { codeOf, messageOf, UserError } from "../../shared/errors.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { shownPath } from "./paths.ts";

export interface TextOptions {
  encoding?: string;
  /** What to call the file in messages. Default: its path. */
  name?: string;
  /** How the user can name another encoding, where they can. */
  encodingRemedy?: string;
}

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file. Check its name and folder",
  EISDIR: "it is a folder, not a file",
  EACCES: "permission to read it was denied",
};

export function unreadable(name: string, error: unknown): UserError {
  return new UserError(`Cannot read ${name}: ${CAUSES[codeOf(error) ?? ""] ?? messageOf(error)}.`);
}

/** A streamed file is held a row at a time, so a row needs a limit of its own. */
export function refuseLongRow(place: string, length: number, remedy = "Shorten it"): void {
  if (length <= LIMITS.rowBytes) return;
  const limit = `${LIMITS.rowBytes / MB} MB`;
  throw new UserError(`${place} is longer than the limit of ${limit} a row. ${remedy}.`, "too_large");
}

async function decoderFor(encoding: string): Promise<InstanceType<typeof TextDecoder>> {
  // This adds the tables of the East Asian encodings, which are large.
  if (encoding !== "utf-8") await import("@exodus/bytes/encoding.js");
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new UserError(
      `"${encoding}" is not an encoding. Common ones are utf-8, windows-1252 and utf-16le.`,
    );
  }
}

/** A file's text, piece by piece. Bytes that are not valid in the encoding are an error, never garbled text. */
export async function* readTextPieces(path: string, options: TextOptions = {}): AsyncGenerator<string> {
  const { encoding = "utf-8", name = shownPath(path), encodingRemedy } = options;
  const decoder = await decoderFor(encoding);
  try {
    for await (const bytes of createReadStream(path)) yield decoder.decode(bytes, { stream: true });
    yield decoder.decode();
  } catch (error) {
    if (!(error instanceof TypeError)) throw unreadable(name, error);
    const remedy = encodingRemedy ? `Save it as UTF-8, or ${encodingRemedy}` : "Save it as UTF-8";
    throw new UserError(`${name} is not ${encoding.toUpperCase()} text. ${remedy}.`);
  }
}

export async function readText(path: string, options?: TextOptions): Promise<string> {
  let text = "";
  for await (const piece of readTextPieces(path, options)) text += piece;
  return text;
}

/** The lines that hold anything, with their numbers. */
export async function* readLines(
  path: string,
  options?: TextOptions,
): AsyncGenerator<{ text: string; line: number }> {
  const name = options?.name ?? shownPath(path);
  let rest = "";
  let line = 0;
  for await (const piece of readTextPieces(path, options)) {
    const lines = piece.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const text of lines) {
      line++;
      if (text.trim()) yield { text, line };
    }
    refuseLongRow(`${name} line ${line + 1}`, rest.length);
  }
  if (rest.trim()) yield { text: rest, line: line + 1 };
}
