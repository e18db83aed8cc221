import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { HonoRequest } from "hono";
import { codeOf, messageOf, UserError } from "../../shared/errors.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { tryParseJson } from "../base/json.ts";

/** Reads a body that may be gzipped. Unpacking stops at the limit of a request. */
export async function readBody<Value>(
  request: HonoRequest,
  format: string,
  parse: (bytes: Buffer) => Value,
): Promise<Value> {
  const sent = Buffer.from(await request.arrayBuffer());
  try {
    const isZipped = request.header("content-encoding")?.toLowerCase() === "gzip";
    return parse(isZipped ? await promisify(gunzip)(sent, { maxOutputLength: LIMITS.requestBytes }) : sent);
  } catch (error) {
    if (codeOf(error) !== "ERR_BUFFER_TOO_LARGE")
      throw new UserError(`The body cannot be read as ${format}: ${messageOf(error)}.`);
    throw new UserError(
      `The request unpacks to more than the limit of ${LIMITS.requestBytes / MB} MB.`,
      "too_large",
    );
  }
}

const LONG_INTEGER = /[:,[]\s*-?\d{16,}\s*[,\]}]/;

export function readJsonBatch(request: HonoRequest): Promise<unknown> {
  return readBody(request, "JSON", (bytes) => {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    // The exact parser is slower, and would refuse a whole batch for one item that is nested too deep.
    return (LONG_INTEGER.test(text) ? tryParseJson(text) : undefined) ?? JSON.parse(text);
  });
}
