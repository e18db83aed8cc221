import { dirname } from "node:path";
import { type AppDefinition, kindOfApp } from "../../../shared/apps/app.ts";
import { UserError } from "../../../shared/errors.ts";
import { DefinitionScope } from "../../base/definition-scope.ts";
import { hashOf } from "../../base/identity.ts";
import { shownPath } from "../../base/paths.ts";
import { OPERATORS_REACH } from "../../base/reach.ts";
import { describeProblem } from "../../base/schema-problems.ts";
import { providerLookup } from "../../models/provider-lookup.ts";
import type { Operator } from "../../operator/operator.ts";
import { compileApp } from "../compile.ts";
import type { App, AppSetup } from "../types.ts";

/** The part of a definition that is code, if any is. Nunjucks has no sandbox, so it counts. */
export function codeIn(definition: Record<string, unknown>): string | undefined {
  if (definition.template_language === "nunjucks") return "a Nunjucks template";
  const key = ["module", "command", "transform"].find((one) => definition[one] !== undefined);
  return key && `a ${key}`;
}

/** Node keeps a module as it first loaded it, so only the version that it was then can be run. */
const loadedModules = new Map<string, string>();

function requireFreshModule(path: string, given: AppDefinition, app: App): void {
  if (!("module" in given)) return;
  const key = `${path} ${given.module} ${given.sources}`;
  const sources = hashOf(app.definition.source_hashes);
  if (!loadedModules.has(key)) loadedModules.set(key, sources);
  if (loadedModules.get(key) !== sources)
    throw new UserError(`${given.module} has changed since the server loaded it. Restart it.`, "conflict");
}

/** The app of a suite that `--suite` named, where one compiles to this very definition. */
export async function fromOperatorsSuite(
  operator: Operator,
  wanted: Pick<App, "name" | "definition">,
  extra: Partial<AppSetup>,
) {
  const { environment } = operator;
  for (const path of operator.suites) {
    const scope = new DefinitionScope({
      environment,
      locate: (problem) => new UserError(`${shownPath(path)}: ${describeProblem(problem)}`),
    });
    for (const { definition: suite } of await operator.readSuites(path)) {
      const providers = providerLookup(suite.providers, scope, environment, {});
      for (const [index, given] of suite.apps.entries()) {
        if ((given.name ?? wanted.name) !== wanted.name) continue;
        if (kindOfApp(given) !== kindOfApp(wanted.definition)) continue;
        const setup: AppSetup = {
          ...{ scope: scope.at("apps", index), folder: dirname(path), environment, providers },
          ...{ reach: OPERATORS_REACH, ...extra },
        };
        const app = await compileApp(given, setup);
        requireFreshModule(path, given, app);
        if (hashOf(app.definition) === hashOf(wanted.definition)) return { app, setup, suite };
      }
    }
  }
  return undefined;
}
