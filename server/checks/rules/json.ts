import { resolve } from "node:path";
import type { ErrorObject, ValidateFunction } from "ajv";
import { messageOf } from "../../../shared/errors.ts";
import { canonicalJson, isRecord, textOf } from "../../../shared/values.ts";
import { embeddedJson, unfenced } from "../../base/embedded-json.ts";
import { tryParseJson } from "../../base/json.ts";
import { YamlFile } from "../../base/yaml-file.ts";
import { brief, type Finding, quote, type RuleMaker, type RuleSetup } from "../rule.ts";
import { withinTimeLimit } from "../text/patterns.ts";

type Schema = Record<string, unknown>;

/** Many cases may carry the same schema, and compiling one takes milliseconds. */
const validators = new Map<string, ValidateFunction>();
const MOST_REMEMBERED = 200;

async function validatorOf({ $schema, ...schema }: Schema): Promise<ValidateFunction> {
  const key = canonicalJson([$schema, schema]);
  const known = validators.get(key);
  if (known) return known;
  const isOlderDraft = /draft-0\d/.test(textOf($schema));
  const Ajv = isOlderDraft ? (await import("ajv")).Ajv : (await import("ajv/dist/2020.js")).Ajv2020;
  // To decide whether to inline a $ref, Ajv takes twice as long for each level of lists within it.
  const ajv = new Ajv({ logger: false, inlineRefs: false });
  (await import("ajv-formats")).default(ajv);
  // An asynchronous validator would answer with a promise, which reads as a pass.
  const validate = ajv.compile({ ...schema, $async: false });
  if (validators.size >= MOST_REMEMBERED) validators.clear();
  validators.set(key, validate);
  return validate;
}

async function readSchema(file: string, { folder, scope }: RuleSetup): Promise<Schema> {
  if (folder === undefined)
    throw scope.error(
      "a stored case cannot read a file, nor can a request. Write the schema out in the check",
    );
  const { value } = await YamlFile.read(resolve(folder, file)).catch((error: unknown) => {
    throw scope.error(messageOf(error));
  });
  if (!isRecord(value)) throw scope.error(`${file} is not a JSON Schema. It needs keys such as "type"`);
  return value;
}

function describeFault({ instancePath, message, params }: ErrorObject): string {
  const place = instancePath.slice(1).replaceAll("/", ".") || "the JSON";
  const detail = params.additionalProperty ?? params.allowedValues ?? params.allowedValue;
  return `${place} ${message?.replace("NOT", "not")}${detail === undefined ? "" : `: ${brief(textOf(detail))}`}`;
}

async function compileSchema(source: Schema | string, setup: RuleSetup): Promise<(json: string) => Finding> {
  const schema = typeof source === "string" ? await readSchema(source, setup) : source;
  const validate = await validatorOf(schema).catch((error: unknown) => {
    throw setup.scope.error(
      `this is not a valid JSON Schema: ${messageOf(error).replace(/^strict mode: /, "")}`,
    );
  });
  return (json) => {
    // The built-in parser keeps a long number a number, which is what a schema asks about.
    const holds = withinTimeLimit(() => validate(JSON.parse(json)));
    const fault = validate.errors?.at(-1);
    return { holds, reason: fault ? describeFault(fault) : "fits the schema" };
  };
}

function jsonFinding(text: string): Finding {
  if (tryParseJson(text) !== undefined) return { holds: true, reason: "is valid JSON" };
  if (tryParseJson(unfenced(text)) !== undefined)
    return { holds: false, reason: "has a code fence around its JSON" };
  return { holds: false, reason: `is not valid JSON: found ${quote(text.trim())}` };
}

export const isJson: RuleMaker<"is_json"> =
  () =>
  ({ output }) =>
    jsonFinding(textOf(output));

export const jsonSchema: RuleMaker<"json_schema"> = async (value, setup) => {
  const against = await compileSchema(value, setup);
  // A path leads to a value that is parsed already, so text there is a JSON string.
  const isParsed = setup.check.path !== undefined && setup.check.extract === undefined;
  return ({ output }) => {
    const text = isParsed ? JSON.stringify(output) : textOf(output);
    const finding = jsonFinding(text);
    return finding.holds ? against(text) : finding;
  };
};

export const containsJson: RuleMaker<"contains_json"> = async (value, setup) => {
  const against = value === true ? undefined : await compileSchema(value, setup);
  return ({ output }) => {
    let finding: Finding = { holds: false, reason: "holds no JSON" };
    for (const { text } of embeddedJson(textOf(output))) {
      finding = against?.(text) ?? { holds: true, reason: `holds ${brief(text)}` };
      if (finding.holds) break;
    }
    return finding;
  };
};
