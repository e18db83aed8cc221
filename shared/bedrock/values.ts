import { UserError } from "../errors.ts";
import { isRecord, textOf, valueAt } from "../values.ts";

export type Fields = Record<string, unknown>;

/** Every field of a Bedrock event is optional. */
export function fieldsAt(value: unknown, path: string): Fields {
  const found = valueAt(value, path);
  return isRecord(found) ? found : {};
}

export function listIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

/** The AWS SDK gives a `Date`, and a saved stream has text. */
export function timeOf(value: unknown): string | undefined {
  const time = value instanceof Date ? value : new Date(typeof value === "string" ? value : Number.NaN);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

export function parsed(text: unknown): unknown {
  try {
    return typeof text === "string" && /^\s*[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** Saved bytes are base64, or what `JSON.stringify` makes of a Buffer or a Uint8Array. */
export function bytesOf(value: unknown): Uint8Array {
  if (value instanceof Uint8Array) return value;
  if (isRecord(value)) return Uint8Array.from(Object.values(value.data ?? value));
  if (!/^[\w+/]*={0,2}$/.test(textOf(value)) || textOf(value).length % 4 !== 0)
    throw new UserError("The bytes of a chunk are not base64. Save them as base64, as Bedrock sends them.");
  return Uint8Array.from(atob(textOf(value)), (character) => character.charCodeAt(0));
}

/** Bedrock gives every argument as text, beside the name of its type. */
function argumentOf({ type, value }: Fields): unknown {
  if (type === "boolean" && /^(true|false)$/i.test(textOf(value))) return /^true$/i.test(textOf(value));
  if (type === "array" || type === "object") return parsed(value);
  const isNumber = (type === "number" || type === "integer") && /^-?\d{1,15}(\.\d+)?$/.test(textOf(value));
  return isNumber ? Number(value) : value;
}

/** An action is a function, or an operation of an API. */
export function actionOf(call: Fields): { name: string; input: Fields } {
  const inBody = Object.values(fieldsAt(call, "requestBody.content")).flatMap((body) =>
    listIn(isRecord(body) ? body.properties : body),
  );
  const operation = `${textOf(call.verb ?? call.httpMethod).toUpperCase()} ${textOf(call.apiPath)}`.trim();
  const given = [...listIn(call.parameters), ...inBody];
  return {
    name: textOf(call.function) || operation || "action",
    input: Object.fromEntries(given.map((one) => [textOf(one.name), argumentOf(one)])),
  };
}

export function documentOf(reference: Fields): Fields {
  const place = Object.values(fieldsAt(reference, "location")).find(isRecord);
  return {
    source: place?.uri ?? place?.url ?? place?.id,
    content: valueAt(reference, "content.text") ?? reference.content,
    metadata: reference.metadata,
  };
}
