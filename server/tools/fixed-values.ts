import type { ApiDefinition } from "../../shared/apps/api-tools.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import { type Environment, HIDDEN, isTypedSecret } from "../base/environment.ts";

type Values = Record<string, string>;

/** What an API's definition adds to every request. The model neither sees nor chooses these. */
export interface FixedValues {
  header: Values;
  query: Values;
  path: Values;
}

/** Narrower than for a header, as `projectKey` and `author` are ordinary parameters. */
const CREDENTIAL_PARAMETER = /(^|api.?|access.?)key$|^auth$|token|secret|passw|signature/i;

const mapValues = (values: Values | undefined, change: (value: string, name: string) => string): Values =>
  Object.fromEntries(Object.entries(values ?? {}).map(([name, value]) => [name, change(value, name)]));

export function fixedValuesOf(
  definition: ApiDefinition,
  scope: DefinitionScope,
  environment: Environment,
): { fixed: FixedValues; shown: FixedValues; stored: Partial<ApiDefinition> } {
  const stored: Partial<ApiDefinition> = {};

  function read(key: "headers" | "query" | "path_params"): { sent: Values; shown: Values } {
    const isCredential = (name: string): boolean =>
      key === "headers" ? isTypedSecret(name, "") : CREDENTIAL_PARAMETER.test(name);
    const isTyped = (typed: string, name: string): boolean => isCredential(name) && !typed.includes("${");
    const sent = mapValues(definition[key], (typed, name) => {
      const here = scope.at(key, name);
      if (typed === HIDDEN)
        throw here.error("this credential was typed out, and so was not stored. Write ${NAME} in its place");
      const value = here.expand(typed, { secret: key === "headers" || isCredential(name) });
      // APIs echo a credential in errors and links: without its "Bearer", or encoded for an address.
      const token = value.replace(/^\w+ /, "");
      const isDefault = !isTyped(typed, name) && typed.includes(token);
      if (isCredential(name) && !isDefault)
        for (const form of [token, encodeURIComponent(token)]) environment.protect(form);
      return value;
    });
    if (definition[key])
      stored[key] = mapValues(definition[key], (typed, name) => (isTyped(typed, name) ? HIDDEN : typed));
    return {
      sent,
      shown: mapValues(sent, (value, name) => (isCredential(name) ? HIDDEN : environment.mask(value))),
    };
  }

  const [header, query, path] = [read("headers"), read("query"), read("path_params")];
  return {
    fixed: { header: header.sent, query: query.sent, path: path.sent },
    shown: { header: {}, query: query.shown, path: path.shown },
    stored,
  };
}
