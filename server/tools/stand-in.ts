import { UserError } from "../../shared/errors.ts";
import { isRecord } from "../../shared/values.ts";
import { tryParseJson } from "../base/json.ts";
import { type Fields, fieldsOf, listOf } from "./document.ts";
import { mediaOf } from "./inputs.ts";
import type { Operation } from "./operations.ts";
import { resolved } from "./references.ts";
import { flattened } from "./schemas.ts";

/** The fields by which a later request would refer to what was made. */
const IDENTIFIER = /^(id|key|uuid)$/i;

function identifierFor(schema: Fields, example: unknown): unknown {
  return example ?? schema.example ?? (schema.type === "integer" || schema.type === "number" ? 1 : "1");
}

function bodyFor(document: Fields, response: unknown, sent: Fields): Fields | undefined {
  const [, media = {}] = mediaOf(resolved(document, response).content) ?? [];
  const example = fieldsOf(typeof media.example === "string" ? tryParseJson(media.example) : media.example);
  const schema = flattened(document, media.schema);
  const fields = Object.entries(fieldsOf(schema.properties)).flatMap(([name, property]) => {
    if (Object.hasOwn(sent, name)) return [[name, sent[name]]];
    if (!IDENTIFIER.test(name) && !listOf(schema.required).includes(name)) return [];
    const own = flattened(document, property);
    const value = IDENTIFIER.test(name) ? identifierFor(own, example[name]) : (example[name] ?? own.example);
    return value === undefined ? [] : [[name, value]];
  });
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

/**
 * What answers a write that is not sent: the documented success, made of the request's own fields and an id.
 * The document's whole example would tell the model of things that it never asked for.
 */
export function standInFor(
  document: Fields,
  { fields }: Operation,
  sent: unknown,
): { status: number; body?: Fields } {
  const [code, response] =
    Object.entries(fieldsOf(fields.responses)).find(([key]) => key.startsWith("2")) ?? [];
  const status = Number(code) || 200;
  try {
    return { status, body: bodyFor(document, response, isRecord(sent) ? sent : {}) };
  } catch (error) {
    // A response that is described in another file.
    if (error instanceof UserError) return { status };
    throw error;
  }
}
