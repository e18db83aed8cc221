import { normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { CannotKeep } from "./splices.ts";

async function encode(text: string, encoding: string): Promise<Uint8Array> {
  if (encoding === "utf-8") return Buffer.from(text);
  if (encoding === "utf-16le") return Buffer.from(text, "utf16le");
  if (encoding === "utf-16be") return Buffer.from(text, "utf16le").swap16();
  const isMultibyte = /^(gb|big5|euc|shift|iso-2022)/.test(encoding);
  const encoder = isMultibyte
    ? (await import("@exodus/bytes/multi-byte.js")).createMultibyteEncoder(encoding)
    : (await import("@exodus/bytes/single-byte.js")).createSinglebyteEncoder(encoding);
  try {
    return encoder(text);
  } catch {
    throw new CannotKeep(`a case has a character that ${encoding} lacks, and so needs a file in UTF-8`);
  }
}

/** Edits a file's text, and keeps its encoding and any byte-order mark. `newline` is its line end. */
export async function editText(
  bytes: Uint8Array,
  label: string | undefined,
  edit: (text: string, newline: string) => string | Promise<string>,
): Promise<Uint8Array> {
  const encoding = normalizeEncoding(label ?? "utf-8") ?? "utf-8";
  const whole = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const mark = whole.startsWith("\ufeff") ? "\ufeff" : "";
  const text = whole.slice(mark.length);
  return encode(mark + (await edit(text, /\r\n|\n|\r/.exec(text)?.[0] ?? "\n")), encoding);
}
