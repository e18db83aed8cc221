import { resolve } from "node:path";
import { UserError } from "../../shared/errors.ts";
import { isRecord } from "../../shared/values.ts";
import { CallError, withTimeout } from "../base/calls.ts";
import { tryParseJson } from "../base/json.ts";
import type { Reach } from "../base/reach.ts";
import { readText } from "../base/text-files.ts";
import { task } from "../base/threads.ts";
import { parseYaml } from "../base/yaml-file.ts";
import { sendFollowing } from "./redirects.ts";

export type Fields = Record<string, unknown>;

export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

const FETCH_TIMEOUT_MS = 30_000;

export function httpUrl(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UserError("this is not an address. Write one that starts with http:// or https://");
  if (url.username || url.password)
    throw new UserError('an address may not hold a name and password. Send them under "headers"');
  return url;
}

async function fetchText(url: URL, reach: Reach): Promise<string> {
  const policy = { signal: new AbortController().signal, timeoutMs: FETCH_TIMEOUT_MS, retries: 0 };
  try {
    const { status, text } = await withTimeout(policy, (signal) =>
      sendFollowing(url, { method: "GET", headers: {}, signal }, (next) => reach.requireHost(next)),
    );
    if (status === 200) return text;
    throw new CallError(`${url.origin} answered HTTP ${status}.`);
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    throw new UserError(`The OpenAPI document could not be fetched. ${error.message}`);
  }
}

async function textFrom(source: string, reach: Reach, folder: string): Promise<string> {
  const line = source.trim();
  if (line.includes("\n") || line.startsWith("{")) return source;
  if (/^https?:\/\//i.test(line)) return fetchText(httpUrl(line), reach);
  if (reach.files) return readText(resolve(folder, line));
  throw new UserError("This server reads no local files. Give the OpenAPI document itself, or its address.");
}

export const openApiYaml = task(
  "openapi-yaml",
  ({ text, isUpload }: { text: string; isUpload: boolean }) =>
    parseYaml("The OpenAPI document", text, { isUpload }).value,
);

/** An OpenAPI document, from its address, its path or its own text. */
export async function loadDocument(source: string | Fields, reach: Reach, folder = "."): Promise<Fields> {
  const text = typeof source === "string" ? await textFrom(source, reach, folder) : JSON.stringify(source);
  // JSON is YAML too, but its own parser is a hundred times faster on a large document.
  const document = fieldsOf(tryParseJson(text) ?? (await openApiYaml.run({ text, isUpload: !reach.files })));
  if ("swagger" in document) throw new UserError("This is a Swagger 2 document. Convert it to OpenAPI 3.");
  if (!isRecord(document.paths)) throw new UserError('This is not an OpenAPI document: it has no "paths".');
  return document;
}
