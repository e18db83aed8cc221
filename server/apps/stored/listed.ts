import type { AppDefinition } from "../../../shared/apps/app.ts";
import { UserError } from "../../../shared/errors.ts";
import { mapStrings, type Path, valueAt } from "../../../shared/values.ts";
import type { DefinitionScope } from "../../base/definition-scope.ts";
import { ENV_REFERENCE, Environment } from "../../base/environment.ts";
import { suggest } from "../../base/suggest.ts";
import type { ProviderLookup } from "../../models/providers.ts";
import type { Operator } from "../../operator/operator.ts";

export function originsOf(hosts: string[]): string[] {
  return [...new Set(hosts.map((host) => new URL(host).origin))];
}

function isListed({ config }: Operator, name: string): boolean {
  return config.secrets.some((secret) => secret.name === name);
}

/** The part of the operator's environment that is listed under `secrets`. It masks the other secrets too. */
export class ListedEnvironment extends Environment {
  readonly #operator: Operator;

  constructor(operator: Operator) {
    super({});
    this.#operator = operator;
  }

  override get(name: string): string | undefined {
    return isListed(this.#operator, name)
      ? this.#operator.environment.get(name, { secret: true })
      : undefined;
  }

  override expand(text: string): string {
    for (const [, escaped, name = "", fallback] of text.matchAll(ENV_REFERENCE)) {
      if (escaped || fallback !== undefined || isListed(this.#operator, name)) continue;
      throw new UserError(
        `\${${name}} is not a secret that this server offers. For the text itself, write $\${${name}}. ` +
          'For the key to an API or a site, whoever runs the server can add it to "secrets" in thumbwheel.yaml',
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

const CREDENTIALS = /^(?:(http|apis\.\d+)\.(?:headers|query)|(knowledge\.\d+\.source\.web)\.auth)\./;

/** The start of an address, where no template can change its host. */
const FIXED_ORIGIN = /^https?:\/\/[^/?#{}]+(?=[/?#]|$)/i;

/** Where the credentials of an `http` app, an API or a site go. A crawl sends them to each of its `urls`. */
function originsAt(owner: unknown, scope: DefinitionScope): (string | undefined)[] {
  const { url, urls = [url ?? ""] } = owner as { url?: string; urls?: string[] };
  return urls.map((typed) => URL.parse(FIXED_ORIGIN.exec(scope.expand(typed).trim())?.[0] ?? "")?.origin);
}

/**
 * A secret goes only to its own hosts, and only as a credential: anywhere else, such as in a prompt, a model
 * could be asked to spell it out.
 */
export function requireSecretsInCredentials(
  definition: AppDefinition,
  operator: Operator,
  scope: DefinitionScope,
): void {
  const uses: { name: string; path: Path; owner: string }[] = [];
  mapStrings(definition, (text, path) => {
    const [, called, crawled] = CREDENTIALS.exec(path.join(".")) ?? [];
    const owner = called ?? crawled;
    for (const [, escaped, name = ""] of text.matchAll(ENV_REFERENCE)) {
      if (escaped || !isListed(operator, name)) continue;
      if (!owner)
        throw scope.at(...path).error(`the secret ${name} can be used only in "headers", "query" and "auth"`);
      uses.push({ name, path: [...path], owner });
    }
  });
  // Only now is it known that no address holds a secret, which an error would repeat.
  for (const { name, path, owner } of uses) {
    const here = scope.at(...path);
    const own = originsOf(operator.config.secrets.flatMap((one) => (one.name === name ? one.hosts : [])));
    for (const origin of originsAt(valueAt(definition, owner), here)) {
      if (!origin) throw here.error(`the secret ${name} needs an address whose host is written out`);
      if (own.includes(origin)) continue;
      throw here.error(
        `the secret ${name} may not be sent to ${origin}. Whoever runs the server can list it under "secrets" ` +
          `in thumbwheel.yaml as { name: ${name}, hosts: ["${origin}"] }`,
      );
    }
  }
}

export function listedProviders({ config, providers }: Operator): ProviderLookup {
  return (name, scope) => {
    if (name === undefined || Object.hasOwn(config.providers, name)) return providers(name, scope);
    const hint = suggest(name, Object.keys(config.providers), "It has");
    const remedy = 'Whoever runs it can add one to "providers" in thumbwheel.yaml';
    throw scope.error(`this server has no provider "${name}". ${hint || remedy}`);
  };
}
