import { type AppDefinition, appSchema, type Price } from "../../../shared/apps/app.ts";
import { UserError } from "../../../shared/errors.ts";
import { runSettingsSchema } from "../../../shared/runs/suite.ts";
import { mapStrings } from "../../../shared/values.ts";
import { DefinitionScope } from "../../base/definition-scope.ts";
import { type Environment, HIDDEN } from "../../base/environment.ts";
import { OPERATORS_REACH } from "../../base/reach.ts";
import { describeProblem, type Problem, validate } from "../../base/schema-problems.ts";
import type { Db } from "../../db/types.ts";
import { storedKnowledge } from "../../knowledge/store.ts";
import { faultOfFrozen } from "../../models/frozen-providers.ts";
import { providerLookup } from "../../models/provider-lookup.ts";
import type { ProviderLookup } from "../../models/providers.ts";
import type { Operator } from "../../operator/operator.ts";
import { compileApp } from "../compile.ts";
import { hasDefinition, type StoredVersion } from "../references.ts";
import type { SuiteSetting } from "../tables.ts";
import type { App, AppSetup } from "../types.ts";
import { ListedEnvironment, listedProviders, requireSecretsInCredentials } from "./listed.ts";
import { codeIn, fromOperatorsSuite } from "./suite-code.ts";

export interface CompiledApp {
  app: App;
  /** For masking. That of an operator's version holds every variable: never expand a request's text with it. */
  environment: Environment;
  providers: ProviderLookup;
  prices: Record<string, Price>;
  /** What its cases call their input, where that is known. */
  inputName?: string;
  timeout: number;
  retries: number;
}

export interface Use {
  /** Its answers go to real users, so the writes that it lists are sent. */
  served?: boolean;
  /** Those that the cases have, where a template that reads another should be refused at once. */
  variables?: string[];
}

type Locate = (problem: Problem) => UserError;

function parsed(definition: unknown, locate: Locate): AppDefinition {
  const result = validate(appSchema, definition);
  if (result.problems) throw locate(result.problems[0] as Problem);
  return result.data;
}

/** What every app that the server compiles is set up with, wherever its definition comes from. */
function servicesOf(db: Db, projectId: number, { served }: Use): Partial<AppSetup> {
  const knowledge = { ...storedKnowledge(db, projectId), followsRefresh: served };
  return { knowledge, ...(served && { writes: "served" }) };
}

function listedSetup(
  operator: Operator,
  definition: AppDefinition,
  { variables }: Use,
  locate: Locate,
): AppSetup {
  const environment = new ListedEnvironment(operator);
  const scope = new DefinitionScope({ environment, variables, locate });
  requireSecretsInCredentials(definition, operator, scope);
  return { scope, folder: "", environment, providers: listedProviders(operator), reach: operator.reach };
}

function trustedSetup(
  operator: Operator,
  setting: SuiteSetting,
  { variables }: Use,
  locate: Locate,
): AppSetup {
  const { environment, config } = operator;
  const scope = new DefinitionScope({ environment, variables, locate });
  const own = providerLookup(setting.providers, scope, environment, setting);
  const providers: ProviderLookup = (name, place) => {
    const fault = faultOfFrozen(setting, name, environment);
    const isOwn = name === undefined || Object.hasOwn(setting.providers, name);
    if (isOwn && !fault) return own(name, place);
    if (name !== undefined && (!isOwn || Object.hasOwn(config.providers, name)))
      return listedProviders(operator)(name, place);
    throw place.error(
      fault === "no base URL"
        ? "it was stored with OPENAI_BASE_URL set. Start the server with it too"
        : "its provider's credential was typed out, and so was not stored. Write it as ${NAME}, and apply the file again",
    );
  };
  return { scope, folder: "", environment, providers, reach: { ...OPERATORS_REACH, files: false } };
}

function compiled(
  app: App,
  setup: AppSetup,
  operator: Operator,
  setting?: Partial<SuiteSetting> | null,
): CompiledApp {
  const { timeout, retries } = runSettingsSchema.parse({
    timeout: setting?.timeout,
    retries: setting?.retries,
  });
  const prices = { ...setting?.prices, ...operator.config.prices };
  const { environment, providers } = setup;
  return { app, environment, providers, prices, inputName: setting?.inputName, timeout, retries };
}

async function compileCode(
  operator: Operator,
  wanted: Pick<App, "name" | "definition">,
  services: Partial<AppSetup>,
  { title, inputName }: { title: string; inputName?: string },
): Promise<CompiledApp> {
  const found = await fromOperatorsSuite(operator, wanted, services);
  if (found) return compiled(found.app, found.setup, operator, { ...found.suite, inputName });
  throw new UserError(
    `${title} has ${codeIn(wanted.definition)}, which is code. The server runs code only where it was started ` +
      "with --suite FILE, and that file and its sources give this very version.",
    "forbidden",
  );
}

/** What a stored version may reach, for work on it that calls no model. */
export function setupOfVersion(operator: Operator, version: StoredVersion): AppSetup {
  const locate: Locate = (problem) =>
    new UserError(`${version.app} v${version.number}: ${describeProblem(problem)}`);
  return version.setting
    ? trustedSetup(operator, version.setting, {}, locate)
    : listedSetup(operator, parsed(version.definition, locate), {}, locate);
}

/** Readies a stored version to be called by the server. It never reads a local file, but for `--suite`'s. */
export async function compileStored(
  db: Db,
  operator: Operator,
  projectId: number,
  version: StoredVersion,
  use: Use = {},
): Promise<CompiledApp> {
  const { app: name, definition, setting } = version;
  const calls = setting ?? version.sentSetting;
  const title = `${name} v${version.number}`;
  if (!hasDefinition(version)) {
    throw new UserError(
      `${title} cannot be called from here: logs or an SDK gave it a name, and Thumbwheel does not have what is behind it.`,
    );
  }
  const services = servicesOf(db, projectId, use);
  if (codeIn(definition))
    return compileCode(operator, { name, definition }, services, { title, inputName: calls?.inputName });

  const locate: Locate = (problem) => new UserError(`${title}: ${describeProblem(problem)}`);
  mapStrings(definition, (text, path) => {
    if (text !== HIDDEN) return;
    throw locate({
      path,
      message: "this credential was typed out, and so was not stored. Write it as ${NAME}",
    });
  });
  // These two only tell versions apart, which is done by now.
  const { sources: _, source_hashes: __, ...rest } = definition;
  const given = parsed(rest, locate);
  const setup = setting
    ? trustedSetup(operator, setting, use, locate)
    : listedSetup(operator, given, use, locate);
  const app = await compileApp(given, { ...setup, ...services });
  return compiled({ ...app, name, definition }, setup, operator, calls);
}

/** Readies a definition that came through HTTP. `app.definition` is the form to store as a version. */
export async function compileDraft(
  db: Db,
  operator: Operator,
  projectId: number,
  draft: { name: string; definition: unknown },
  use: Omit<Use, "served"> = {},
): Promise<CompiledApp> {
  const locate: Locate = (problem) => new UserError(describeProblem(problem));
  const given = parsed(draft.definition, locate);
  const code = codeIn(given);
  if (code) {
    const remedy = "Put it in a suite file, and start the server with --suite FILE.";
    throw new UserError(`An app made here cannot have ${code}, which is code. ${remedy}`, "forbidden");
  }
  if ("sources" in given)
    throw locate({ path: ["sources"], message: "an app made here cannot read local files" });
  const setup = listedSetup(operator, given, use, locate);
  const app = await compileApp(
    { ...given, name: draft.name },
    { ...setup, ...servicesOf(db, projectId, use) },
  );
  return compiled(app, setup, operator);
}
