import { UserError } from "../../../shared/errors.ts";
import { DefinitionScope } from "../../base/definition-scope.ts";
import { suggest } from "../../base/suggest.ts";
import type { Provider } from "../../models/providers.ts";
import type { Operator } from "../../operator/operator.ts";

const scope = new DefinitionScope({
  locate: ({ message }) => new UserError(`The gateway has no provider: ${message}.`),
});

/** The provider that a call asks for, or else the operator's choice. A caller names one, and never an address. */
export function gatewayProvider({ config, environment, providers }: Operator, asked?: string): Provider {
  const name = asked || config.gateway.provider;
  const listed = Object.keys(config.providers);
  if (name !== undefined && !listed.includes(name)) {
    const hint = suggest(name, listed, "The server has") || 'Add it under "providers" in thumbwheel.yaml.';
    throw new UserError(`There is no provider "${name}". ${hint}`);
  }
  const isSet = name !== undefined || environment.get("OPENAI_BASE_URL") || environment.get("OPENAI_API_KEY");
  const provider = isSet && providers(name, scope);
  if (provider) return provider;
  throw new UserError(
    "The gateway has no provider. Start Thumbwheel with OPENAI_API_KEY for OpenAI, " +
      "or with OPENAI_BASE_URL for another model server.",
  );
}
