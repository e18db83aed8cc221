import type { ProviderDefinition } from "../../shared/apps/app.ts";
import { UserError } from "../../shared/errors.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import { type Environment, isTypedSecret } from "../base/environment.ts";

/** An OpenAI-compatible server and what it takes to call it. Never stored. */
export interface Provider {
  baseUrl: string;
  apiKey?: string;
  headers: Record<string, string>;
  query: Record<string, string>;
  /** Where the user sets the key and the address, for messages. */
  keySetting: string;
  urlSetting: string;
}

function checkedUrl(text: string, setting: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text.replace(/\/+$/, "");
  throw new UserError(
    `${setting} must be an http:// or https:// address, such as http://localhost:11434/v1.`,
  );
}

/** A key copied from a web page may hold an ellipsis, a curly quote or an invisible space. No header can. */
function checkedKey(text: string | undefined, setting: string): string | undefined {
  const key = text?.trim();
  const place = key?.search(/[^ -~]/) ?? -1;
  if (place < 0) return key;
  throw new UserError(
    `${setting} holds a character that no key has, at position ${place + 1}. Paste the whole key again.`,
  );
}

export function defaultProvider(environment: Environment): Provider {
  const baseUrl = environment.get("OPENAI_BASE_URL");
  const apiKey = checkedKey(environment.get("OPENAI_API_KEY"), "OPENAI_API_KEY");
  if (!baseUrl && !apiKey) {
    throw new UserError(
      "no model server is set. Set OPENAI_API_KEY for OpenAI, or OPENAI_BASE_URL for a server such as Ollama " +
        "(http://localhost:11434/v1), or use --replay if the suite has recordings",
    );
  }
  const headers = Object.entries({
    "openai-organization": environment.get("OPENAI_ORG_ID"),
    "openai-project": environment.get("OPENAI_PROJECT_ID"),
  }).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return {
    baseUrl: checkedUrl(baseUrl ?? "https://api.openai.com/v1", "OPENAI_BASE_URL"),
    apiKey,
    headers: Object.fromEntries(headers),
    query: {},
    keySetting: "OPENAI_API_KEY",
    urlSetting: "OPENAI_BASE_URL",
  };
}

/** The one server that --base-url puts in the place of all. No named provider's key is sent to it. */
export function providerAt(baseUrl: string, environment: Environment): Provider {
  const urlSetting = "--base-url";
  const apiKey = checkedKey(environment.get("OPENAI_API_KEY"), "OPENAI_API_KEY");
  const address = checkedUrl(baseUrl, urlSetting);
  return { baseUrl: address, apiKey, headers: {}, query: {}, keySetting: "OPENAI_API_KEY", urlSetting };
}

/** A named provider gets only its own key: OPENAI_API_KEY is never sent to it. */
export function namedProvider(
  name: string,
  definition: ProviderDefinition,
  scope: DefinitionScope,
  environment: Environment,
): Provider {
  const expandAll = (key: "headers" | "query"): Record<string, string> =>
    Object.fromEntries(
      Object.entries(definition[key] ?? {}).map(([field, text]) => {
        if (isTypedSecret(field, text)) environment.protect(text);
        return [field, scope.at(key, field).expand(text, { secret: key === "headers" })];
      }),
    );
  const address = scope.at("base_url").expand(definition.base_url);
  const typedKey = definition.api_key && scope.at("api_key").expand(definition.api_key, { secret: true });
  const apiKey = scope.at("api_key").attempt(() => checkedKey(typedKey, "this"));
  if (apiKey) environment.protect(apiKey);
  return {
    baseUrl: scope.at("base_url").attempt(() => checkedUrl(address, "this")),
    apiKey,
    headers: expandAll("headers"),
    query: expandAll("query"),
    keySetting: `the api_key of provider "${name}"`,
    urlSetting: `the base_url of provider "${name}"`,
  };
}

/** Finds the provider that an app or a judge names. It gives none when replaying, which needs no server. */
export type ProviderLookup = (name: string | undefined, scope: DefinitionScope) => Provider | undefined;
