import { isRecord, textOf } from "../../shared/values.ts";
import { type Fields, fieldsOf, listOf } from "./document.ts";
import { plainWords } from "./operations.ts";
import { resolved, targetOf } from "./references.ts";

const LIMITS = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"];
const RULES = [
  ...LIMITS,
  "enum",
  "const",
  "format",
  "multipleOf",
  "uniqueItems",
  "minProperties",
  "maxProperties",
];
const CHOICES = ["anyOf", "oneOf"];

const only = (schema: Fields, keys: string[]): Fields =>
  Object.fromEntries(Object.entries(schema).filter(([key]) => keys.includes(key)));

/** The properties that a request may hold, and those of them that it must. */
function writable(document: Fields, schema: Fields): { properties: [string, unknown][]; required: string[] } {
  const declared = fieldsOf(schema.properties);
  const required = [...new Set(listOf(schema.required).map(textOf))];
  // Some documents require a property that they also forbid, which no request could satisfy.
  const undeclared = required.filter(
    (name) => !Object.hasOwn(declared, name) && schema.additionalProperties !== false,
  );
  const properties = [
    ...Object.entries(declared),
    ...undeclared.map((name): [string, unknown] => [name, {}]),
  ].filter(([, one]) => resolved(document, one).readOnly !== true);
  return { properties, required: required.filter((name) => properties.some(([other]) => other === name)) };
}

/** Documents often hold patterns in Java's or Python's dialect, which are left to the API to check. */
function isPattern(pattern: unknown): boolean {
  try {
    return typeof pattern === "string" && Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}

/** OpenAPI 3.0 marks a bound as exclusive with a flag beside it, and JSON Schema by its name. */
function exclusiveBounds(schema: Fields): Fields {
  const bounds = [
    ["exclusiveMinimum", schema.exclusiveMinimum === true ? schema.minimum : schema.exclusiveMinimum],
    ["exclusiveMaximum", schema.exclusiveMaximum === true ? schema.maximum : schema.exclusiveMaximum],
  ];
  return Object.fromEntries(bounds.filter(([, bound]) => typeof bound === "number"));
}

/** An OpenAPI schema as the JSON Schema that a request is held to, with all that it reaches. */
export function validationSchema(document: Fields, root: unknown): Fields {
  const references = new Map<string, number>();

  function convert(given: unknown): Fields | boolean {
    if (typeof given === "boolean") return given;
    const schema = fieldsOf(given);
    const { $ref: reference, type, items, additionalProperties, pattern } = schema;
    if (typeof reference === "string" && !references.has(reference))
      references.set(reference, references.size);
    const { properties, required } = writable(document, schema);
    // Branches overlap in many documents, so a value that fits two of a oneOf is let through.
    const choices = CHOICES.filter((key) => listOf(schema[key]).length > 0).map((key) => ({
      anyOf: listOf(schema[key]).map(convert),
    }));
    const allOf = [...listOf(schema.allOf).map(convert), ...choices];
    const converted = {
      ...only(schema, RULES),
      ...exclusiveBounds(schema),
      ...(typeof reference === "string" && { $ref: `#/$defs/${references.get(reference)}` }),
      ...(type !== undefined && { type }),
      ...(isPattern(pattern) && { pattern }),
      ...(items !== undefined && { items: convert(items) }),
      ...(additionalProperties !== undefined && { additionalProperties: convert(additionalProperties) }),
      ...(properties.length > 0 && {
        properties: Object.fromEntries(properties.map(([name, one]) => [name, convert(one)])),
      }),
      ...(required.length > 0 && { required }),
      ...(allOf.length > 0 && { allOf }),
    };
    return schema.nullable === true ? { anyOf: [converted, { type: "null" }] } : converted;
  }

  const top = fieldsOf(convert(root));
  const $defs: Fields = {};
  for (const [reference, index] of references) $defs[index] = convert(targetOf(document, reference));
  return { ...top, $defs };
}

/** A schema with its `$ref` followed and its `allOf` merged in. */
export function flattened(document: Fields, given: unknown, merged = new Set<unknown>()): Fields {
  const { allOf, ...own } = resolved(document, given);
  if (!Array.isArray(allOf) || merged.has(allOf)) return own;
  merged.add(allOf);
  const parts = [...allOf.map((part) => flattened(document, part, merged)), own];
  return Object.assign({}, ...parts, {
    properties: Object.fromEntries(parts.flatMap((part) => Object.entries(fieldsOf(part.properties)))),
    required: parts.flatMap((part) => listOf(part.required)),
  });
}

interface Detail {
  /** How many levels down optional properties are still listed. */
  optional: number;
  /** The longest description. */
  words: number;
}

/** From the fullest to the barest. The first that fits is shown. */
const DETAILS: Detail[] = [
  { optional: 4, words: 400 },
  { optional: 3, words: 160 },
  { optional: 2, words: 160 },
  { optional: 2, words: 80 },
  { optional: 2, words: 0 },
  { optional: 1, words: 0 },
];

/** About 800 tokens, which leaves a model with a context of 4,096 room for the conversation. */
const SCHEMA_CHARACTERS = 3000;
const DEEPEST = 12;
/** Shared schemas multiply as they are written out. */
const MOST_SCHEMAS = 500;
const KNOWN_FORMATS: unknown[] = ["date", "date-time", "uuid"];

function compactAt(document: Fields, root: unknown, { optional, words }: Detail): Fields {
  let left = MOST_SCHEMAS;

  function compact(given: unknown, depth: number, path: unknown[]): Fields {
    const schema = flattened(document, given);
    const { properties, required } = writable(document, schema);
    const type = schema.type ?? (properties.length > 0 ? "object" : undefined);
    const description = words > 0 && plainWords(schema.description, words);
    const example = schema.example ?? listOf(schema.examples)[0];
    const shown = {
      ...(type !== undefined && { type }),
      ...(description && { description }),
      ...(words > 0 && example !== undefined && typeof example !== "object" && { examples: [example] }),
      ...only(schema, ["enum", "const", "minimum", "maximum", "minItems"]),
      ...(KNOWN_FORMATS.includes(schema.format) && { format: schema.format }),
    };
    if (left-- <= 0 || path.includes(given) || path.length > DEEPEST)
      return { ...shown, ...(type === "array" && { items: {} }) };
    const inner = [...path, given];
    if (type === "array") return { ...shown, items: compact(schema.items, depth, inner) };
    const choices = CHOICES.flatMap((key) => listOf(schema[key]));
    if (choices.length > 0 && properties.length === 0)
      return { ...only(shown, ["description"]), anyOf: choices.map((one) => compact(one, depth, inner)) };

    const listed = properties.filter(
      ([name, one]) => required.includes(name) || (depth < optional && fieldsOf(one).deprecated !== true),
    );
    if (listed.length === 0) return shown;
    const isOpen = schema.additionalProperties === true || isRecord(schema.additionalProperties);
    return {
      ...shown,
      properties: Object.fromEntries(listed.map(([name, one]) => [name, compact(one, depth + 1, inner)])),
      ...(required.length > 0 && { required }),
      ...(isOpen && { additionalProperties: true }),
    };
  }

  return compact(root, 0, []);
}

/** A schema as a model is shown it: without references, and with as much detail as fits a short prompt. */
export function compactSchema(document: Fields, root: unknown): Fields {
  let schema: Fields = {};
  for (const detail of DETAILS) {
    schema = compactAt(document, root, detail);
    if (JSON.stringify(schema).length <= SCHEMA_CHARACTERS) break;
  }
  // OpenAI refuses a tool whose parameters have no "properties".
  return { ...schema, properties: schema.properties ?? {} };
}
