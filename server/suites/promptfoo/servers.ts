import type { ProviderDefinition } from "../../../shared/apps/app.ts";
import { canonicalJson, isRecord, mapStrings, textOf } from "../../../shared/values.ts";
import type { Entry } from "../conversion/entry.ts";
import { numbered } from "../conversion/names.ts";
import { ENV_TEMPLATE } from "./files.ts";

/** Each vendor's OpenAI-compatible address, and the variable that holds its key. */
const VENDORS: Record<string, [address: string, key?: string]> = {
  openai: ["${OPENAI_BASE_URL:-https://api.openai.com/v1}", "OPENAI_API_KEY"],
  anthropic: ["${ANTHROPIC_BASE_URL:-https://api.anthropic.com}/v1", "ANTHROPIC_API_KEY"],
  google: ["https://generativelanguage.googleapis.com/v1beta/openai", "GOOGLE_API_KEY"],
  mistral: ["https://api.mistral.ai/v1", "MISTRAL_API_KEY"],
  groq: ["https://api.groq.com/openai/v1", "GROQ_API_KEY"],
  openrouter: ["https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"],
  togetherai: ["https://api.together.xyz/v1", "TOGETHER_API_KEY"],
  deepseek: ["https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"],
  xai: ["https://api.x.ai/v1", "XAI_API_KEY"],
  cerebras: ["https://api.cerebras.ai/v1", "CEREBRAS_API_KEY"],
  fireworks: ["https://api.fireworks.ai/inference/v1", "FIREWORKS_API_KEY"],
  perplexity: ["https://api.perplexity.ai", "PERPLEXITY_API_KEY"],
  ollama: ["${OLLAMA_BASE_URL:-http://localhost:11434}/v1"],
  localai: ["${LOCALAI_BASE_URL:-http://localhost:8080/v1}"],
  litellm: ["${LITELLM_API_BASE:-http://localhost:4000}", "LITELLM_API_KEY"],
};

/** The keys of a provider's config that say where its server is. */
export const SERVER_KEYS = [
  "apiBaseUrl",
  "apiHost",
  "apiKey",
  "apiKeyEnvar",
  "apiKeyRequired",
  "apiVersion",
  "headers",
  "organization",
  "region",
  "projectId",
];

/** `{{ env.NAME }}` as a suite writes it. */
export function withEnvReferences<Value>(value: Value): Value {
  const reference = (_: string, name: string, quote?: string, fallback?: string): string =>
    quote ? `\${${name}:-${fallback}}` : `\${${name}}`;
  return mapStrings(value, (text) => text.replace(ENV_TEMPLATE, reference)) as Value;
}

/** The suite's `providers`: one for each server that the config calls. */
export class Servers {
  readonly definitions: Record<string, ProviderDefinition> = {};
  readonly #env: Record<string, unknown>;
  readonly #nameOf = numbered();

  constructor(env: Record<string, unknown>) {
    this.#env = env;
  }

  /** Nothing for OpenAI as the environment sets it, which is a suite's default, unless it `mustBeNamed`. */
  nameFor(vendor: string, model: string, config: Entry, mustBeNamed = false): string | undefined {
    const definition = this.#withOwnEnv(this.#definitionOf(vendor, model, config));
    const key = canonicalJson(definition);
    const isDefault = key === canonicalJson(this.#definitionOf("openai", model, config.with({})));
    if (isDefault && !mustBeNamed) return undefined;
    const known = Object.entries(this.definitions).find(([, other]) => canonicalJson(other) === key);
    const name = known?.[0] ?? this.#nameOf(vendor);
    this.definitions[name] = definition;
    return name;
  }

  #withOwnEnv(definition: ProviderDefinition): ProviderDefinition {
    const own = (whole: string, name: string): string => withEnvReferences(textOf(this.#env[name])) || whole;
    return mapStrings(definition, (text) => text.replace(/\$\{(\w+)[^}]*\}/g, own)) as ProviderDefinition;
  }

  #definitionOf(vendor: string, model: string, entry: Entry): ProviderDefinition {
    const config = withEnvReferences(isRecord(entry.value) ? entry.value : {});
    const setting = (key: string): string | undefined => textOf(config[key]) || undefined;
    const host = setting("apiHost")?.replace(/^(?!https?:)/, "https://");
    const keyVariable = setting("apiKeyEnvar");
    const ownKey = setting("apiKey") ?? (keyVariable && `\${${keyVariable}}`);
    const headers = {
      ...(isRecord(config.headers) && (config.headers as Record<string, string>)),
      ...(setting("organization") && { "openai-organization": textOf(config.organization) }),
    };
    if (vendor === "azure" || vendor === "azureopenai") {
      return {
        base_url: `${setting("apiBaseUrl") ?? host ?? "https://${AZURE_API_HOST}"}/openai/deployments/${model}`,
        headers: { "api-key": ownKey ?? "${AZURE_API_KEY}", ...headers },
        query: { "api-version": setting("apiVersion") ?? "2024-12-01-preview" },
      };
    }
    const prefix = vendor.toUpperCase().replace(/\W/g, "_");
    const known = Object.hasOwn(VENDORS, vendor) ? VENDORS[vendor] : undefined;
    const [usualAddress, usualKey] = known ?? [`\${${prefix}_BASE_URL}`, `${prefix}_API_KEY`];
    // Anthropic's address is given without its version.
    const address =
      setting("apiBaseUrl")?.replace(/(\/v1)?\/?$/, vendor === "anthropic" ? "/v1" : "$1") ??
      (host && `${host}/v1`);
    if (!known && !address) {
      entry.note(
        `${vendor}'s own API is not supported. Give an OpenAI-compatible server with --base-url, or in ${prefix}_BASE_URL`,
      );
    }
    // A server of one's own may need no key.
    const needsKey = known && !address && !/^(openai|litellm)$/.test(vendor);
    const apiKey = ownKey ?? (usualKey && `\${${usualKey}${needsKey ? "" : ":-"}}`);
    return {
      base_url: address ?? usualAddress,
      ...(apiKey && { api_key: apiKey }),
      ...(Object.keys(headers).length > 0 && { headers }),
    };
  }
}
