import { appSchemas } from "../../../shared/apps/app.ts";
import { literal } from "../../../shared/datasets/dataset-story.ts";
import { isRecord, textOf } from "../../../shared/values.ts";
import { validate } from "../../base/schema-problems.ts";
import type { Entry } from "../conversion/entry.ts";
import { APP_KEYS, isUnset, nameOthers, noteUnsupported } from "./fields.ts";

/** Stands for the model of an assistant that names none, until `--model` takes its place. */
const NO_MODEL = "${OPENAI_MODEL}";

/** Takes out what a suite would refuse as an unknown key, however deep in `knowledge` or `apis` it stands. */
function withoutUnknownKeys(given: Record<string, unknown>, assistant: Entry): Record<string, unknown> {
  const app = structuredClone(given);
  for (const { path, message } of validate(appSchemas.model, app).problems ?? []) {
    if (!message.startsWith("unknown key")) continue;
    const field = path.reduce((entry: Entry, key) => entry.at(key), assistant);
    const key = textOf(path.at(-1));
    const parent = path.slice(0, -1).reduce((value: unknown, key) => Object(value)[key], app);
    if (isRecord(parent)) delete parent[key];
    if (!isUnset(field.value)) noteUnsupported(field, key, message);
  }
  return app;
}

/** A server's export writes null for an unset field, such as a source's `s3`. A schema's own nulls stay. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isRecord(value)) return value;
  const set = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(set.map(([key, field]) => [key, key === "schema" ? field : withoutNulls(field)]));
}

/** A provider's name means something only to the server that the file was written for, unless the file defines it. */
function providerOf(assistant: Entry, providers: unknown): string | undefined {
  const provider = assistant.at("provider");
  const name = textOf(provider.value);
  if (isRecord(providers) && Object.hasOwn(providers, name)) return name;
  if (name && name.toLowerCase() !== "openai")
    provider.note(`"${name}" is not under "providers", so the model is called at OPENAI_BASE_URL`);
  return undefined;
}

export function appOf(assistant: Entry, name: string, providers: unknown): Record<string, unknown> {
  nameOthers(assistant, "assistant");
  const type = assistant.at("type");
  if (!isUnset(type.value) && textOf(type.value).toLowerCase() !== "text")
    type.refuse('only assistants of type "text" are supported');
  const isSet = ([key, { value }]: [string, Entry]): boolean =>
    APP_KEYS.includes(key) && (!isUnset(value) || (key === "temperature" && value === 0));
  const fields = assistant.fields().filter(isSet);
  const provider = providerOf(assistant, providers);
  const app: Record<string, unknown> = {
    name,
    model: NO_MODEL,
    ...(provider && { provider }),
    ...Object.fromEntries(
      fields.map(([key, { value }]) => [key, /^(knowledge|apis)$/.test(key) ? withoutNulls(value) : value]),
    ),
  };
  // Here a system prompt is no template.
  if (typeof app.system_prompt === "string") app.system_prompt = literal(app.system_prompt);
  return withoutUnknownKeys(app, assistant);
}
