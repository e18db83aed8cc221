import type { AppDefinition } from "../../shared/app.ts";
import { UserError } from "../../shared/errors.ts";
import { mapStrings } from "../../shared/values.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import { ENV_REFERENCE, Environment } from "../base/environment.ts";
import { suggest } from "../base/suggest.ts";
import type { ProviderLookup } from "../models/providers.ts";
import type { Operator } from "../operator/operator.ts";

/** The part of the operator's environment that is listed under `secrets`. It masks the other secrets too. */
export class ListedEnvironment extends Environment {
  readonly #operator: Operator;

  constructor(operator: Operator) {
    super({});
    this.#operator = operator;
  }

  override get(name: string): string | undefined {
    const { config, environment } = this.#operator;
    return config.secrets.includes(name) ? environment.get(name, { secret: true }) : undefined;
  }

  override expand(text: string): string {
    for (const [, escaped, name = "", fallback] of text.matchAll(ENV_REFERENCE)) {
      if (escaped || fallback !== undefined || this.#operator.config.secrets.includes(name)) continue;
      throw new UserError(
        `\${${name}} is not a secret that this server offers. Whoever runs it can add ${name} to "secrets" ` +
          `in thumbwheel.yaml. For the text itself, write $\${${name}}`,
      );
    }
    return super.expand(text);
  }

  override safeLength(text: string): number {
    return Math.min(super.safeLength(text), this.#operator.environment.safeLength(text));
  }

  override mask<Value>(value: Value): Value {
    return super.mask(this.#operator.environment.mask(value));
  }
}

const CREDENTIALS = /^((http|apis\.\d+)\.(headers|query)|knowledge\.\d+\.source\.web\.auth)\./;

/** Anywhere else, such as in a prompt, a model could be asked to spell the secret out. */
export function requireSecretsInCredentials(
  definition: AppDefinition,
  { config }: Operator,
  scope: DefinitionScope,
): void {
  mapStrings(definition, (text, path) => {
    if (CREDENTIALS.test(path.join("."))) return;
    for (const [, escaped, name = ""] of text.matchAll(ENV_REFERENCE)) {
      if (escaped || !config.secrets.includes(name)) continue;
      throw scope.at(...path).error(`the secret ${name} can be used only in "headers", "query" and "auth"`);
    }
  });
}

export function listedProviders({ config, providers }: Operator): ProviderLookup {
  return (name, scope) => {
    if (name === undefined || Object.hasOwn(config.providers, name)) return providers(name, scope);
    const hint = suggest(name, Object.keys(config.providers), "It has");
    const remedy = 'Whoever runs it can add one to "providers" in thumbwheel.yaml';
    throw scope.error(`this server has no provider "${name}". ${hint || remedy}`);
  };
}
