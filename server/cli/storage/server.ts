import { Readable } from "node:stream";
import type { Page } from "../../../shared/api.ts";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { isRecord } from "../../../shared/values.ts";
import { shownPath } from "../../base/paths.ts";
import { contentOfFile } from "../../datasets/attachments/content.ts";
import { lackingAttachments } from "../../datasets/operations.ts";
import type { CaseSource } from "../../datasets/reading/types.ts";
import type { Operation, Store } from "../../projects/store.ts";
import { type Call, Connection } from "./connection.ts";
import type { Storage } from "./storage.ts";

const pathOf = (project: string): string => `/api/projects/${encodeURIComponent(project)}`;

function jsonWithinLimit(value: unknown): string {
  // A span's times are in nanoseconds.
  const json = JSON.stringify(value, (_, part) => (typeof part === "bigint" ? String(part) : part));
  if (Buffer.byteLength(json) <= LIMITS.requestBytes) return json;
  throw new UserError(
    `It is larger than the limit of ${LIMITS.requestBytes / MB} MB a request.`,
    "too_large",
  );
}

/** The input on the first line, and then a line for each case. */
async function* linesOf(input: object, source: CaseSource | undefined): AsyncGenerator<string> {
  yield `${jsonWithinLimit({ ...input, source: source && { ...source, files: undefined } })}\n`;
  for await (const batch of source?.batches() ?? [])
    for (const item of batch) yield `${JSON.stringify(item)}\n`;
}

async function* bytesOf(connection: Connection, body: Readable): AsyncGenerator<Buffer> {
  try {
    yield* body;
  } catch {
    throw new UserError(`The server at ${connection.url} broke off its reply. Try again.`, "unavailable");
  }
}

function serverStore(connection: Connection, project: string): Store {
  async function sendAttachments({ files }: CaseSource): Promise<void> {
    const pathOfHash = new Map([...files].map(([path, { hash }]) => [hash, path]));
    for (const hash of await call(lackingAttachments, { hashes: [...pathOfHash.keys()] })) {
      const path = pathOfHash.get(hash) ?? "";
      const { bytes } = await contentOfFile(shownPath(path), path);
      await connection.send({
        path: `${pathOf(project)}/attachments?name=${hash}`,
        type: "application/octet-stream",
        body: () => Readable.from([bytes]),
      });
    }
  }

  async function uploadOf(input: { source?: CaseSource; dryRun?: boolean }): Promise<Partial<Call>> {
    if (input.source && !input.dryRun) await sendAttachments(input.source);
    return { type: "application/jsonl", body: () => Readable.from(linesOf(input, input.source)) };
  }

  async function call<Input, Output>(operation: Operation<Input, Output>, input: Input): Promise<Output> {
    const { kind, name, isOnce, revive } = operation;
    const reply = await connection.send({
      path: `${pathOf(project)}/cli/${kind}s/${name}`,
      isOnce,
      ...(kind === "upload" && isRecord(input)
        ? await uploadOf(input)
        : { type: "application/json", body: () => jsonWithinLimit(input) }),
    });
    if (reply instanceof Readable) return Readable.from(bytesOf(connection, reply)) as Output;
    const { value } = reply as { value: Output };
    return revive ? revive(value) : value;
  }

  return { project, url: connection.url, call };
}

export function serverStorage(url: string, key: string | undefined): Storage {
  const connection = new Connection(url, key);
  return {
    of: (project) => serverStore(connection, project),
    async projects(wanted) {
      const page = await connection.send({ path: `/api/projects?limit=${LIMITS.pageSize}` });
      const names = (page as Page<{ name: string }>).items.map(({ name }) => name);
      // Its refusal says whether the project is missing, or the key is another's or too weak.
      if (wanted !== undefined && !names.includes(wanted)) await connection.send({ path: pathOf(wanted) });
      else if (names.length === 0) {
        const remedy = key ? " It takes a key with the scope read or write." : "";
        throw new UserError(`The server at ${connection.url} shows no project.${remedy}`, "forbidden");
      }
      return wanted === undefined ? names : [...new Set([...names, wanted])];
    },
  };
}
