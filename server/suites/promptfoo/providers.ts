import { z } from "zod";
import { isRecord } from "../../../shared/values.ts";
import { type Entry, flatMapInOrder } from "../conversion/entry.ts";
import { type ConfigFiles, holdsCode } from "./files.ts";
import { withEnvReferences } from "./servers.ts";

export interface Provider {
  entry: Entry;
  id: string;
  label?: string;
  config: Entry;
  transform?: string;
  /** The labels of the prompts that it is limited to. */
  prompts?: string[];
}

export interface Model {
  vendor: string;
  model: string;
  embeds: boolean;
}

const KEYS = ["id", "label", "config", "transform", "prompts"];
const CHAT_APIS = ["chat", "completion", "messages", "responses", "converse"];
const OTHER_APIS =
  /^(assistant|agents?|chatkit|codex.*|image|video|audio|realtime|transcription|moderation|classification|kb)$/;
const NO_MODELS =
  /^(exec|python|golang|ruby|package|file|webhook|wss?|websocket|browser|mcp|sequence|promptfoo)$/;

/** `id`, `{id, config}` or `{ID: {config}}`. */
export function providerOf(given: Entry): Provider | undefined {
  if (typeof given.value === "string")
    return { entry: given, id: withEnvReferences(given.value), config: given.at("config") };
  const [first, ...others] = given.fields();
  const isKeyed = first !== undefined && others.length === 0 && !KEYS.includes(first[0]);
  const entry = isKeyed ? first[1] : given;
  entry.allow(KEYS);
  const ownId = entry.at("id").parse(z.string());
  const id = isKeyed ? first[0] : ownId;
  if (id === undefined) return entry.refuse('a provider needs an "id"');
  return {
    entry,
    id: withEnvReferences(id),
    label: entry.at("label").parse(z.coerce.string()) ?? (isKeyed ? ownId : undefined),
    config: entry.at("config"),
    transform: entry.at("transform").parse(z.string()),
    prompts: entry.at("prompts").parse(z.array(z.string())),
  };
}

export async function readProviders(list: Entry, files: ConfigFiles): Promise<Provider[]> {
  if (list.items().length === 0) list.refuse("this is missing. Add a provider, such as openai:gpt-4o-mini");
  return flatMapInOrder(await files.listed(list), async (entry) => [providerOf(entry) ?? []].flat());
}

/** Reads `vendor:model` or `vendor:api:model`. A model's name may hold colons of its own. */
export function modelOf({ id, entry, config }: Provider): Model | undefined {
  const [vendor = "", ...rest] = id.split(":");
  if (NO_MODELS.test(vendor) || holdsCode(id) || vendor === "echo" || /^https?$/.test(vendor)) {
    const remedy = "In a suite, call it as a module, command or http app";
    return entry.refuse(`the provider "${id}" is not supported here. ${remedy}`);
  }
  const [api = ""] = rest;
  if (OTHER_APIS.test(api))
    return entry.refuse(`the provider "${id}" is not supported, as it is no chat model`);
  const embeds = /^embeddings?$/.test(api);
  const named = isRecord(config.value) ? config.value.model : undefined;
  const model = rest.slice(embeds || CHAT_APIS.includes(api) ? 1 : 0).join(":") || named;
  if (typeof model === "string") return { vendor, model, embeds };
  return entry.refuse(`the provider "${id}" names no model. Write it as openai:gpt-4o-mini`);
}
