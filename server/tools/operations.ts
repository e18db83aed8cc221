import type { ApiDescription, OperationSummary } from "../../shared/apps/api-tools.ts";
import { clip, isRecord, textOf } from "../../shared/values.ts";
import { type Fields, fieldsOf, listOf } from "./document.ts";
import { cutTo, resolved } from "./references.ts";

const READS = ["get", "head", "options"];
const METHODS = [...READS, "post", "put", "patch", "delete"];

export interface Operation extends OperationSummary {
  /** As the document has it, with its path's parameters before its own. */
  fields: Fields;
}

/** A description on one line, without the addresses of its links, which cost tokens and tell a model nothing. */
export function plainWords(description: unknown, length: number): string {
  const text = textOf(description).slice(0, length * 10);
  const words = text.replace(/\[([^\][]*)\]\([^()]*\)/g, "$1").replace(/\s+/g, " ");
  return clip(words.trim(), length);
}

export function operationsIn(document: Fields): Operation[] {
  return Object.entries(fieldsOf(document.paths)).flatMap(([path, given]) => {
    if (!path.startsWith("/")) return [];
    const item = resolved(document, given);
    return Object.entries(item).flatMap(([method, fields]): Operation[] => {
      if (!METHODS.includes(method) || !isRecord(fields)) return [];
      const operation = {
        name: textOf(fields.operationId) || [method, ...(path.match(/\w+/g) ?? [])].join("_"),
        method: method.toUpperCase(),
        path,
        summary: plainWords(fields.summary || fields.description, 200),
        tags: listOf(fields.tags).map(textOf),
        write: !READS.includes(method),
        fields: { ...fields, parameters: [...listOf(item.parameters), ...listOf(fields.parameters)] },
      };
      return [operation];
    });
  });
}

export function describeApi(document: Fields): ApiDescription {
  return {
    title: textOf(fieldsOf(document.info).title),
    servers: listOf(document.servers).map((server) => textOf(fieldsOf(server).url)),
    operations: operationsIn(document).map(({ fields: _, ...summary }) => summary),
  };
}

/** The document that a version keeps, so that a change to any other operation makes no new version. */
export function documentFor(document: Fields, operations: Operation[]): Fields {
  const places = operations.flatMap(({ path, method }) =>
    [method.toLowerCase(), "parameters", "$ref"].map((key) => ["paths", path, key]),
  );
  return cutTo(document, [["openapi"], ["info", "title"], ...places]);
}
