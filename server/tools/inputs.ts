import { UserError } from "../../shared/errors.ts";
import { textOf } from "../../shared/values.ts";
import { type Fields, fieldsOf, listOf } from "./document.ts";
import type { FixedValues } from "./fixed-values.ts";
import type { Operation } from "./operations.ts";
import { resolved } from "./references.ts";

/** One argument of a tool: a parameter of its operation, or the body. */
export interface Input {
  /** What the model calls it. */
  key: string;
  name: string;
  place: "path" | "query" | "header" | "body";
  required: boolean;
  schema: Fields;
  style?: unknown;
  explode?: unknown;
  /** Of a body, or of a parameter that is written as JSON. */
  mediaType?: string;
}

/** These route or frame a request, or say who sends it. */
const RESERVED_HEADER = /^(host|accept|authorization|cookie|connection|transfer-encoding|content-.*)$/i;
const MEDIA_TYPES = [/^application\/json/, /json/, /urlencoded/, /^multipart\/form-data/, /^text\//, /./];

export function mediaOf(content: unknown): [type: string, media: Fields] | undefined {
  const types = Object.keys(fieldsOf(content));
  const type = MEDIA_TYPES.flatMap((pattern) => types.filter((one) => pattern.test(one)))[0];
  return type === undefined ? undefined : [type, fieldsOf(fieldsOf(content)[type])];
}

function isChosenByModel({ name: given, in: place, required }: Fields, fixed: FixedValues): boolean {
  const name = textOf(given);
  if (place === "path" || place === "query") return !Object.hasOwn(fixed[place], name);
  const isFixed = Object.keys(fixed.header).some((key) => key.toLowerCase() === name.toLowerCase());
  return place === "header" && required === true && !isFixed && !RESERVED_HEADER.test(name);
}

function schemaOf(owner: Fields, schema: unknown): Fields {
  const notes = ["description", "example", "deprecated"].filter((key) => owner[key] !== undefined);
  return { ...fieldsOf(schema), ...Object.fromEntries(notes.map((key) => [key, owner[key]])) };
}

function parametersOf(document: Fields, { fields, path }: Operation): Fields[] {
  const undeclared = [...path.matchAll(/\{([^{}]+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    schema: { type: "string" },
  }));
  const all = [...undeclared, ...listOf(fields.parameters)].map((one) => resolved(document, one));
  return [...new Map(all.map((one) => [JSON.stringify([one.in, one.name]), one])).values()];
}

export function inputsOf(document: Fields, operation: Operation, fixed: FixedValues): Input[] {
  const inputs: Input[] = [];
  const add = (input: Omit<Input, "key">): void => {
    const isTaken = inputs.some(({ key }) => key === input.name);
    inputs.push({ ...input, key: isTaken ? `${input.place}_${input.name}` : input.name });
  };

  const body = resolved(document, operation.fields.requestBody);
  const [mediaType, media] = (operation.write && mediaOf(body.content)) || [];
  const parameters = parametersOf(document, operation).filter((one) => isChosenByModel(one, fixed));
  for (const parameter of parameters) {
    const [type, content] = mediaOf(parameter.content) ?? [];
    if (!parameter.name) throw new UserError("one of its parameters has no name");
    add({
      name: textOf(parameter.name),
      place: parameter.in as Input["place"],
      required: parameter.in === "path" || parameter.required === true,
      schema: schemaOf(parameter, (content ?? parameter).schema),
      style: parameter.style,
      explode: parameter.explode,
      mediaType: type,
    });
  }
  if (media) {
    const schema = schemaOf(body, media.schema);
    add({ name: "body", place: "body", required: body.required === true, schema, mediaType });
  }
  return inputs;
}

export function schemaOfInputs(inputs: Input[]): Fields {
  return {
    type: "object",
    properties: Object.fromEntries(inputs.map(({ key, schema }) => [key, schema])),
    required: inputs.filter(({ required }) => required).map(({ key }) => key),
    additionalProperties: false,
  };
}
