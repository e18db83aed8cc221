import { Agent, type Dispatcher, ProxyAgent } from "undici";
import { UserError } from "../../../shared/errors.ts";
import { DefinitionScope } from "../../base/definition-scope.ts";
import { proxyFor } from "../../base/http-client.ts";
import { suggest } from "../../base/suggest.ts";
import type { Provider } from "../../models/providers.ts";
import type { Operator } from "../../operator/operator.ts";
import { secretsOf } from "./secrets.ts";

const PATHS = { chat: "/chat/completions", responses: "/responses", embeddings: "/embeddings" };
export type ModelApi = keyof typeof PATHS;

/** A provider, with all that is the same for every call to it. */
export interface Upstream {
  provider: Provider;
  urls: Record<ModelApi, URL>;
  secrets: string[];
  /** undici is slow to load but the quickest for each call, which suits a server. */
  dispatcher: Dispatcher;
}

// The caller decides how long to wait.
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

const scope = new DefinitionScope({
  locate: ({ message }) => new UserError(`The gateway has no provider: ${message}.`),
});

function providerNamed({ config, environment, providers }: Operator, asked?: string): Provider {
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

/** The provider that a call asks for, or else the operator's choice. A caller names one, and never an address. */
export function openUpstream(operator: Operator, asked: string | undefined): Upstream {
  const provider = providerNamed(operator, asked);
  function urlOf(api: ModelApi): URL {
    const url = new URL(provider.baseUrl + PATHS[api]);
    for (const [name, value] of Object.entries(provider.query)) url.searchParams.set(name, value);
    return url;
  }
  const proxy = proxyFor(urlOf("chat"));
  return {
    provider,
    urls: { chat: urlOf("chat"), responses: urlOf("responses"), embeddings: urlOf("embeddings") },
    secrets: secretsOf(provider),
    dispatcher: proxy ? new ProxyAgent({ uri: proxy, ...PATIENT }) : new Agent(PATIENT),
  };
}
