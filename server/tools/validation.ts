import type { ErrorObject, ValidateFunction } from "ajv";
import { messageOf } from "../../shared/errors.ts";
import { clip, textOf } from "../../shared/values.ts";
import { CallError } from "../base/calls.ts";
import { withinTime } from "../base/time-limit.ts";
import type { Fields } from "./document.ts";
import { type Input, schemaOfInputs } from "./inputs.ts";
import { validationSchema } from "./schemas.ts";

/** What is wrong with a tool's arguments, in words that a model can act on. Undefined where nothing is. */
export type Validator = (values: Fields) => Promise<string | undefined>;

const MOST_PROBLEMS = 5;
/** A document's pattern can take for ever on a long text. */
const TIMEOUT_MS = 2000;

async function compile(schema: Fields, coerceTypes: "array" | false): Promise<ValidateFunction> {
  const [{ Ajv }, formats] = await Promise.all([import("ajv"), import("ajv-formats")]);
  const lenient = { strict: false, logger: false, meta: false, validateSchema: false } as const;
  // To decide whether to inline a $ref, Ajv takes twice as long for each level of lists within it.
  const ajv = new Ajv({
    ...lenient,
    allErrors: true,
    inlineRefs: false,
    coerceTypes,
    code: { optimize: false },
  });
  formats.default(ajv);
  return ajv.compile(schema);
}

function describe({ instancePath, keyword, params, message }: ErrorObject): string {
  const named = (...keys: unknown[]): string => [...instancePath.split("/").slice(1), ...keys].join(".");
  if (keyword === "required") return `${named(params.missingProperty)} is missing`;
  if (keyword === "additionalProperties") return `${named(params.additionalProperty)} is not a known field`;
  if (keyword === "enum") return `${named()} must be one of ${clip(textOf(params.allowedValues), 300)}`;
  if (keyword === "const") return `${named()} must be ${JSON.stringify(params.allowedValue)}`;
  return `${named()} ${message}`;
}

/** Some servers decode %2F before they resolve dots, so no part of a value may be one that climbs. */
function leavesItsPlace(value: unknown): boolean {
  const parts = [value].flat().flatMap((item) => textOf(item).split(/[/\\]|%2f|%5c/i));
  return parts.join("").trim() === "" || parts.some((part) => /^(\.|%2e){1,2}(;|$)/i.test(part.trim()));
}

function unsendable({ key, place }: Input, value: unknown): string[] {
  if (value === undefined) return [];
  if (place === "path" && leavesItsPlace(value))
    return [`${key} must name one item: it cannot be empty, . or ..`];
  if (place === "header" && /[^ -~]/.test(textOf(value))) return [`${key} must be one line of ASCII`];
  return [];
}

/** Models write null for an argument that they mean to leave out. */
export function withoutNulls(values: Fields): Fields {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
}

export function validatorFor(document: Fields, inputs: Input[]): Validator {
  const isBody = ({ place }: Input): boolean => place === "body";
  // A parameter is sent as text, so "5" will do for 5. A body is sent as it is.
  const loose = schemaOfInputs(inputs.map((input) => (isBody(input) ? { ...input, schema: {} } : input)));
  const exact = { ...schemaOfInputs(inputs.filter(isBody)), required: [], additionalProperties: true };
  const [ofParameters, ofBody] = [validationSchema(document, loose), validationSchema(document, exact)];
  // Compiled at the first use, as most operations of a large document are never called.
  let compiled: Promise<ValidateFunction[]> | undefined;

  return async (values) => {
    compiled ??= Promise.all([compile(ofParameters, "array"), compile(ofBody, false)]);
    const problems = inputs.flatMap((input) => unsendable(input, values[input.key]));
    try {
      for (const validate of await compiled) {
        // A copy, as Ajv coerces in place.
        withinTime(
          TIMEOUT_MS,
          () => validate(structuredClone(values)),
          () => new Error("a pattern took too long"),
        );
        problems.push(...(validate.errors ?? []).map(describe));
      }
    } catch (error) {
      throw new CallError(`The request could not be checked against the API's schema: ${messageOf(error)}.`);
    }
    return [...new Set(problems)].slice(0, MOST_PROBLEMS).join("; ") || undefined;
  };
}
