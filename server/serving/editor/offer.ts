import type { Offer } from "../../../shared/apps/app-editor.ts";
import { UserError } from "../../../shared/errors.ts";
import { isRecord } from "../../../shared/values.ts";
import { listedProviders, originsOf } from "../../apps/stored/listed.ts";
import { DefinitionScope } from "../../base/definition-scope.ts";
import { tryParseJson } from "../../base/json.ts";
import { describeProblem } from "../../base/schema-problems.ts";
import type { Operator } from "../../operator/operator.ts";

const PATIENCE_MS = 5000;

export function offerOf({ config, environment }: Operator): Offer {
  return {
    defaultProvider: ["OPENAI_BASE_URL", "OPENAI_API_KEY"].some((name) => environment.get(name)),
    providers: Object.keys(config.providers),
    hosts: originsOf(config.hosts),
    secrets: config.secrets.map(({ name, hosts }) => ({ name, hosts: originsOf(hosts) })),
  };
}

/** Only suggestions, so a server that does not list its models gives none. */
export async function modelsAt(operator: Operator, name: string | undefined): Promise<string[]> {
  const scope = new DefinitionScope({ locate: (problem) => new UserError(describeProblem(problem)) });
  const provider = listedProviders(operator)(name, scope);
  if (!provider) return [];
  const { baseUrl, apiKey, headers, query } = provider;
  const { send } = await import("../../base/http-client.ts");
  const url = new URL(`${baseUrl}/models`);
  for (const [key, value] of Object.entries(query)) url.searchParams.set(key, value);
  const reply = await send(url.href, {
    method: "GET",
    headers: { ...(apiKey && { authorization: `Bearer ${apiKey}` }), ...headers },
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => undefined);
  const body = tryParseJson(reply?.text ?? "");
  const listed: unknown[] = isRecord(body) && Array.isArray(body.data) ? body.data : [];
  return listed.flatMap((model) => (isRecord(model) && typeof model.id === "string" ? model.id : [])).sort();
}
