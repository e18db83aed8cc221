import { dirname } from "node:path";
import { nameSchema } from "../../shared/api.ts";
import type { AppDefinition } from "../../shared/apps/app.ts";
import { type CheckDefinition, isJudge, type NamedCheck, nameChecks } from "../../shared/checks/check.ts";
import type { Case, ColumnNames } from "../../shared/datasets/case.ts";
import { UserError } from "../../shared/errors.ts";
import { previewOf } from "../../shared/messages.ts";
import { canonicalJson, clip, type Path } from "../../shared/values.ts";
import { compileApp } from "../apps/compile.ts";
import { recordedColumn } from "../apps/recorded.ts";
import type { App } from "../apps/types.ts";
import { DefinitionScope } from "../base/definition-scope.ts";
import type { Environment } from "../base/environment.ts";
import { OPERATORS_REACH } from "../base/reach.ts";
import { describeProblem } from "../base/schema-problems.ts";
import { suggest } from "../base/suggest.ts";
import { compileChecks } from "../checks/compile.ts";
import type { Check, CheckSetup } from "../checks/types.ts";
import { variableNames } from "../datasets/cases.ts";
import type { KnowledgeStore } from "../knowledge/store.ts";
import { providerLookup } from "../models/provider-lookup.ts";
import type { Suite } from "./suite-file.ts";

export interface CompileOptions {
  environment: Environment;
  /** What the dataset's cases are known to have. */
  names: ColumnNames;
  columns: string[];
  hasInput: boolean;
  /** There are no cases, so a template may read any name. */
  anyColumn?: boolean;
  /** Keeps only the apps of these names. */
  apps?: string[];
  model?: string;
  /** Takes the place of every provider. */
  baseUrl?: string;
  appVersion?: string;
  replay?: boolean;
  knowledge?: KnowledgeStore;
}

/** One app of a suite, ready to be called and scored. */
export interface Candidate {
  app: App;
  checks: Check[];
  /** Compiles checks that a case carries. `path` leads to them within the case. */
  checksOfCase(item: Case, checks: CheckDefinition[], path: Path): Promise<Check[]>;
}

export interface CompiledSuite {
  candidates: Candidate[];
  checks: NamedCheck[];
  /** The columns that hold answers. They are no part of what an app is given. */
  recordedColumns: string[];
}

function withOverrides(app: AppDefinition, { model, appVersion }: CompileOptions): AppDefinition {
  if ("model" in app) return model === undefined ? app : { ...app, model };
  const chat = "module" in app && app.chat && model !== undefined && { chat: { ...app.chat, model } };
  return { ...app, ...chat, ...(appVersion !== undefined && { version: appVersion }) };
}

/** One server with one model cannot be expected to have a judge's too. */
function withJudgeOverride(check: CheckDefinition, options: CompileOptions): CheckDefinition {
  const { baseUrl, model } = options;
  if (!baseUrl || !model || !isJudge(check)) return check;
  const key = check.group ? "group" : "not_group";
  const members = check[key]?.map((member) => withJudgeOverride(member as CheckDefinition, options));
  return members ? { ...check, [key]: members } : { ...check, ...(check.model && { model }) };
}

export async function compileSuite(suite: Suite, options: CompileOptions): Promise<CompiledSuite> {
  const { environment, names, columns, hasInput } = options;
  const { definition, locate } = suite;
  const known = variableNames({ names, columns }).filter((name) => hasInput || name !== "input");
  const variables = options.anyColumn ? undefined : [...new Set(known.filter(Boolean))];
  const scope = new DefinitionScope({ environment, variables, locate });
  const folder = dirname(suite.path);
  const providers = providerLookup(definition.providers, scope, environment, options);
  const overridden = (list: CheckDefinition[]): CheckDefinition[] =>
    list.map((check) => withJudgeOverride(check, options));
  const checks = nameChecks(overridden(definition.checks));
  const judge = { ...definition.judge };
  if (judge.model && options.baseUrl && options.model) judge.model = options.model;
  for (const key of ["model", "embedding_model"] as const) {
    if (judge[key]) judge[key] = scope.at("judge", key).expand(judge[key]);
  }

  async function candidateAt(index: number, given: AppDefinition): Promise<Candidate> {
    const appSetup = {
      scope: scope.at("apps", index),
      folder,
      environment,
      providers,
      reach: OPERATORS_REACH,
      knowledge: options.knowledge,
      writes: definition.allow_writes,
    };
    const app = await compileApp(given, appSetup);
    // A default name is made of a model's, a file's or a column's, which no schema has seen as a name.
    const slip = nameSchema.safeParse(app.name).error?.issues[0]?.message;
    if (slip)
      throw appSetup.scope.error(`this app cannot be called "${app.name}", as ${slip}. Give it a "name"`);
    const chat = "module" in given ? given.chat : undefined;
    const own =
      "model" in given
        ? { model: String(app.definition.model), provider: given.provider }
        : chat && { model: chat.model, provider: chat.provider };
    const setup: Omit<CheckSetup, "scope"> = { providers, judge: judge.model ? judge : { ...own, ...judge } };
    return {
      app,
      checks: await compileChecks(checks, { ...setup, folder, scope: scope.at("checks") }),
      checksOfCase(item, list, path) {
        const place = `Case ${item.id} (${clip(previewOf(item.input), 40)})`;
        const inCase = new DefinitionScope({
          variables,
          locate: (problem) => new UserError(`${place}: ${describeProblem(problem)}`),
        });
        const taken = checks.map(({ name }) => name);
        return compileChecks(nameChecks(overridden(list), taken), { ...setup, scope: inCase.at(...path) });
      },
    };
  }

  const candidates: Candidate[] = [];
  const appNames = new Set<string>();
  const isWanted = (name: string): boolean => options.apps?.includes(name) ?? true;
  for (const [index, given] of definition.apps.entries()) {
    if (given.name) appNames.add(given.name);
    // An app that was not asked for may need a key or a file that this machine lacks.
    if (given.name && !isWanted(given.name)) continue;
    const candidate = await candidateAt(index, withOverrides(given, options));
    const identity = ({ app }: Candidate): string => canonicalJson([app.name, app.definition]);
    if (candidates.some((other) => identity(other) === identity(candidate))) {
      const remedy = 'Remove one, or give it another "name". To ask twice, use --repeats 2';
      throw scope.at("apps", index).error(`this app is the same as an earlier one. ${remedy}`);
    }
    appNames.add(candidate.app.name);
    if (isWanted(candidate.app.name)) candidates.push(candidate);
  }
  const unknown = options.apps?.find((name) => !appNames.has(name));
  if (unknown !== undefined) {
    throw new UserError(
      `The suite has no app "${unknown}". ${suggest(unknown, [...appNames], "Its apps are")}`,
    );
  }
  // Where only some apps were asked for, a name may belong to one of the others.
  const operations = candidates.flatMap(({ app }) => app.operations ?? []);
  const stray = options.apps
    ? undefined
    : definition.allow_writes?.find((name) => !operations.includes(name));
  if (stray !== undefined) {
    const hint = suggest(stray, operations, "They have");
    throw scope.at("allow_writes").error(`no app has the operation "${stray}". ${hint}`.trim());
  }

  const recordedColumns = definition.apps.flatMap((app) =>
    "recorded" in app ? recordedColumn(app.recorded, (name) => scope.hasVariable(name))[0].toLowerCase() : [],
  );
  return { candidates, checks, recordedColumns };
}
