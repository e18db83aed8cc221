import { createGunzip } from "node:zlib";
import type { HonoRequest } from "hono";
import { HTTPException } from "hono/http-exception";
import { messageOf, UserError } from "../../shared/errors.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { tryParseJson } from "../base/json.ts";
import { holdBytes } from "./guards/load.ts";
import { refuseDeepJson } from "./guards/nesting.ts";

async function unpacked(request: HonoRequest, sent: Buffer): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of createGunzip({ chunkSize: 64 * 1024 }).end(sent) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMITS.requestBytes) {
      const message = `The request unpacks to more than the limit of ${LIMITS.requestBytes / MB} MB.`;
      throw new UserError(message, "too_large");
    }
    holdBytes(request, chunk.length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Reads a body that may be gzipped. Unpacking stops at the limit of a request. */
export async function readBody<Value>(
  request: HonoRequest,
  format: string,
  parse: (bytes: Buffer) => Value,
): Promise<{ body: Value; size: number }> {
  const encoding = request.header("content-encoding")?.toLowerCase() ?? "identity";
  if (encoding !== "gzip" && encoding !== "identity")
    throw new HTTPException(415, {
      message: `Compress the body with gzip or not at all, not with ${encoding}.`,
    });
  const sent = Buffer.from(await request.arrayBuffer());
  try {
    const bytes = encoding === "gzip" ? await unpacked(request, sent) : sent;
    return { body: parse(bytes), size: bytes.length };
  } catch (error) {
    if (error instanceof UserError && error.code !== "invalid") throw error;
    throw new UserError(`The body cannot be read as ${format}: ${messageOf(error)}.`);
  }
}

const LONG_INTEGER = /[:,[]\s*-?\d{16,}\s*[,\]}]/;
/** Far past the limit of an item, and within what the exact parser has stack for. */
const DEEPEST_EXACT = 1000;

export function readJsonBatch(request: HonoRequest): Promise<{ body: unknown; size: number }> {
  return readBody(request, "JSON", (bytes) => {
    if (request.header("content-encoding")) refuseDeepJson(bytes);
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    // The exact parser is slower. An item that is too deep even for it must not cost the batch its other items.
    return (LONG_INTEGER.test(text) ? tryParseJson(text, DEEPEST_EXACT) : undefined) ?? JSON.parse(text);
  });
}
