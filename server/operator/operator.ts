import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type ServerConfig, serverConfigSchema } from "../../shared/apps/server-config.ts";
import { runSettingsSchema, type SuiteDefinition } from "../../shared/runs/suite.ts";
import { DefinitionScope } from "../base/definition-scope.ts";
import { Environment } from "../base/environment.ts";
import { listedReach, type Reach } from "../base/reach.ts";
import { YamlFile } from "../base/yaml-file.ts";
import { providerLookup } from "../models/provider-lookup.ts";
import type { ProviderLookup } from "../models/providers.ts";

const DEFAULT_CONFIG = "thumbwheel.yaml";

/** What the person who starts `serve` or `worker` has made available to it. */
export interface Operator {
  config: ServerConfig;
  /** The whole of the process's environment. Never expand text from a request with it. */
  environment: Environment;
  /** The listed providers, and the default one at OPENAI_BASE_URL. */
  providers: ProviderLookup;
  /** For what was made in the browser or sent to the API. */
  reach: Reach;
  /** The absolute paths that `--suite` named. Only their code may run. */
  suites: string[];
  /** Reads the suites in one of those files, as it is now. */
  readSuites: SuiteReader;
  /** The cases of runs that this process works on at once. */
  concurrency: number;
  /** By a provider's address, the most calls in flight from all processes together. */
  limits: Map<string, number>;
}

type SuiteReader = (path: string) => Promise<{ project: string; definition: SuiteDefinition }[]>;

export interface OperatorFlags {
  config?: string;
  suite?: string[];
  concurrency?: number;
}

export async function readOperator(
  flags: OperatorFlags,
  variables: NodeJS.ProcessEnv,
  readSuites: SuiteReader,
): Promise<Operator> {
  const path =
    flags.config ?? (variables.THUMBWHEEL_CONFIG || (existsSync(DEFAULT_CONFIG) && DEFAULT_CONFIG));
  const file = path ? await YamlFile.read(path) : new YamlFile(DEFAULT_CONFIG, "{}");
  const config = file.parse(serverConfigSchema.nullable()) ?? serverConfigSchema.parse({});
  const environment = new Environment(variables);
  const scope = new DefinitionScope({ environment, locate: (problem) => file.error(problem) });
  const providers = providerLookup(config.providers, scope, environment, {});
  const limits = new Map<string, number>();
  for (const [name, { concurrency }] of Object.entries(config.providers)) {
    const address = concurrency && providers(name, scope)?.baseUrl;
    if (address) limits.set(address, Math.min(concurrency, limits.get(address) ?? concurrency));
  }
  return {
    config,
    environment,
    providers,
    reach: listedReach(config.hosts),
    suites: (flags.suite ?? []).map((suite) => resolve(suite)),
    readSuites,
    concurrency: flags.concurrency ?? runSettingsSchema.parse({}).concurrency,
    limits,
  };
}
