import type { Price, ProviderDefinition } from "../../shared/app.ts";
import type { SuiteDefinition } from "../../shared/suite.ts";
import { textOf } from "../../shared/values.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import { type Environment, HIDDEN, isTypedSecret } from "../base/environment.ts";
import { providerLookup } from "../models/provider-lookup.ts";
import type { ProviderLookup } from "../models/providers.ts";

/** Where a run's judges were called, so that they can be called again without the suite. It holds no secret. */
export interface FrozenModels {
  /** With `${NAME}` unexpanded, and a credential that was typed out hidden. */
  providers: Record<string, ProviderDefinition>;
  prices: Record<string, Price>;
  /** The server that took the place of every provider. */
  baseUrl?: string;
  /** OPENAI_BASE_URL was set, so the default provider was not OpenAI. */
  ownServer: boolean;
  /** The suite's own judge model, with `${NAME}` unexpanded. */
  judge?: string;
  /** The gate's `max_cost`, which holds for those calls too. */
  maxCost?: number;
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

export function freezeModels(
  { providers, prices, judge, gate }: Pick<SuiteDefinition, "providers" | "prices" | "judge" | "gate">,
  { environment, baseUrl }: { environment: Environment; baseUrl?: string },
): FrozenModels {
  return {
    providers: Object.fromEntries(
      Object.entries(providers).map(([name, one]) => [name, withoutSecrets(one)]),
    ),
    prices,
    ...(baseUrl && { baseUrl: withoutPassword(baseUrl) }),
    ownServer: environment.get("OPENAI_BASE_URL") !== undefined,
    ...(judge?.model && { judge: judge.model }),
    ...(gate?.max_cost !== undefined && { maxCost: gate.max_cost }),
  };
}

/** Finds providers as the run did, with this process's environment in the place of that one's. */
export function frozenProviders(
  frozen: FrozenModels | null,
  suiteScope: DefinitionScope,
  environment: Environment,
): ProviderLookup {
  const { providers = {}, baseUrl, ownServer } = frozen ?? {};
  const lookUp = providerLookup(providers, suiteScope, environment, { baseUrl });
  return (name, scope) => {
    const used = baseUrl ?? (name === undefined ? undefined : providers[name]);
    if (textOf(used).includes(HIDDEN)) {
      const remedy = "Have the suite read it from the environment, or use thumbwheel rescore";
      throw scope.error(`its provider's credential was typed out, and so was not stored. ${remedy}`);
    }
    // Without this, answers that were judged on the user's own server would be sent to OpenAI.
    if (used === undefined && ownServer && !environment.get("OPENAI_BASE_URL"))
      throw scope.error("the run had OPENAI_BASE_URL set. Start thumbwheel serve with it too");
    return lookUp(name, scope);
  };
}
