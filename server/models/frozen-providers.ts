import type { Price, ProviderDefinition } from "../../shared/apps/app.ts";
import { textOf } from "../../shared/values.ts";
import { type Environment, HIDDEN, isTypedSecret } from "../base/environment.ts";

/** Where a suite's models were called, so that they can be called again without it. It holds no secret. */
export interface FrozenProviders {
  /** With `${NAME}` unexpanded, and a credential that was typed out hidden. */
  providers: Record<string, ProviderDefinition>;
  prices: Record<string, Price>;
  /** The server that took the place of every provider. */
  baseUrl?: string;
  /** OPENAI_BASE_URL was set, so the default provider was not OpenAI. */
  ownServer: boolean;
}

function withoutPassword(address: string): string {
  return address.replace(/(?<=\/\/)[^/@]+(?=@)/, (login) => (login.includes("${") ? login : HIDDEN));
}

function withoutSecrets({ base_url, api_key, headers, query }: ProviderDefinition): ProviderDefinition {
  const hide = (name: string, value: string): string => (isTypedSecret(name, value) ? HIDDEN : value);
  const hideAll = (fields: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, hide(name, value)]));
  return {
    base_url: withoutPassword(base_url),
    ...(api_key && { api_key: hide("api_key", api_key) }),
    ...(headers && { headers: hideAll(headers) }),
    ...(query && { query: hideAll(query) }),
  };
}

export function freezeProviders(
  { providers, prices }: Pick<FrozenProviders, "providers" | "prices">,
  { environment, baseUrl }: { environment: Environment; baseUrl?: string },
): FrozenProviders {
  return {
    providers: Object.fromEntries(
      Object.entries(providers).map(([name, one]) => [name, withoutSecrets(one)]),
    ),
    prices,
    ...(baseUrl && { baseUrl: withoutPassword(baseUrl) }),
    ownServer: environment.get("OPENAI_BASE_URL") !== undefined,
  };
}

/** Why a provider cannot be called from its frozen form, if it cannot. */
export function faultOfFrozen(
  { providers, baseUrl, ownServer }: Omit<FrozenProviders, "prices">,
  name: string | undefined,
  environment: Environment,
): "typed credential" | "no base URL" | undefined {
  const used = baseUrl ?? (name === undefined ? undefined : providers[name]);
  if (textOf(used).includes(HIDDEN)) return "typed credential";
  // Without this, what went to the user's own server would be sent to OpenAI.
  return used === undefined && ownServer && !environment.get("OPENAI_BASE_URL") ? "no base URL" : undefined;
}
