import type { ProviderDefinition } from "../../shared/apps/app.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import type { Environment } from "../base/environment.ts";
import { suggest } from "../base/suggest.ts";
import {
  defaultProvider,
  namedProvider,
  type Provider,
  type ProviderLookup,
  providerAt,
} from "./providers.ts";

/** A provider is read only once something uses it, so an unused one needs no key. */
export function providerLookup(
  definitions: Record<string, ProviderDefinition>,
  suiteScope: DefinitionScope,
  environment: Environment,
  { replay, baseUrl }: { replay?: boolean; baseUrl?: string },
): ProviderLookup {
  const forAll = baseUrl === undefined ? undefined : providerAt(baseUrl, environment);
  const known = new Map<string | undefined, Provider>();
  return (name, scope) => {
    const definition = name !== undefined && Object.hasOwn(definitions, name) ? definitions[name] : undefined;
    if (name !== undefined && !definition) {
      const hint = suggest(name, Object.keys(definitions), "The suite has");
      throw scope.error(
        `there is no provider "${name}". ${hint || 'Add it under "providers", with its base_url'}`,
      );
    }
    if (replay) return undefined;
    if (forAll) return forAll;
    const provider =
      known.get(name) ??
      (name !== undefined && definition
        ? namedProvider(name, definition, suiteScope.at("providers", name), environment)
        : scope.attempt(() => defaultProvider(environment)));
    known.set(name, provider);
    return provider;
  };
}
