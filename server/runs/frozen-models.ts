import type { JudgeSettings } from "../../shared/checks/judge.ts";
import type { SuiteDefinition } from "../../shared/runs/suite.ts";
import { isRecord, valueAt } from "../../shared/values.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import type { Environment } from "../base/environment.ts";
import { type FrozenProviders, faultOfFrozen, freezeProviders } from "../models/frozen-providers.ts";
import { providerLookup } from "../models/provider-lookup.ts";
import type { ProviderLookup } from "../models/providers.ts";
import type { Place } from "../projects/store.ts";

/** Where a run's judges were called, so that they can be called again without the suite. It holds no secret. */
export interface FrozenModels extends FrozenProviders {
  /** The suite's own judge model, with `${NAME}` unexpanded. */
  judge?: string;
  /** The gate's `max_cost`, which holds for those calls too. */
  maxCost?: number;
  /** The run came through HTTP, so neither these nor its checks may use the server's environment. */
  sent?: true;
}

export function freezeModels(
  { providers, prices, judge, gate }: Pick<SuiteDefinition, "providers" | "prices" | "judge" | "gate">,
  options: { environment: Environment; baseUrl?: string },
): FrozenModels {
  return {
    ...freezeProviders({ providers, prices }, options),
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
  const { providers = {}, baseUrl, ownServer = false } = frozen ?? {};
  const lookUp = providerLookup(providers, suiteScope, environment, { baseUrl });
  return (name, scope) => {
    const fault = faultOfFrozen({ providers, baseUrl, ownServer }, name, environment);
    if (fault === "typed credential") {
      const remedy = "Have the suite read it from the environment, or use thumbwheel rescore";
      throw scope.error(`its provider's credential was typed out, and so was not stored. ${remedy}`);
    }
    if (fault) throw scope.error("the run had OPENAI_BASE_URL set. Start thumbwheel serve with it too");
    return lookUp(name, scope);
  };
}

export function modelsAt({ isOperators }: Place, models: FrozenModels): FrozenModels {
  return isOperators ? models : { ...models, sent: true };
}

/** Whether the suite or the SDK named a model to judge the cases' own checks. */
export function namesJudge({ models, settings }: { models: FrozenModels | null; settings: object }): boolean {
  return Boolean(models?.judge ?? valueAt(settings, "caseChecks.judge"));
}

/** A suite that names no judge takes the app's model, and so does a request. */
export function withModelOf(app: Record<string, unknown>, judge: JudgeSettings = {}): JudgeSettings {
  if (judge.model) return judge;
  const { model, provider } = isRecord(app.chat) ? app.chat : app;
  return {
    ...(typeof model === "string" && { model }),
    ...(typeof provider === "string" && { provider }),
    ...judge,
  };
}
