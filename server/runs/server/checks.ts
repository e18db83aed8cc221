import { dirname } from "node:path";
import {
  askingKeys,
  type CheckDefinition,
  isJudge,
  kindOfKey,
  type NamedCheck,
  nameChecks,
  withMembers,
} from "../../../shared/checks/check.ts";
import { CODE_KINDS } from "../../../shared/checks/check-kinds.ts";
import type { JudgeSettings } from "../../../shared/checks/judge.ts";
import { UserError } from "../../../shared/errors.ts";
import { previewOf } from "../../../shared/messages.ts";
import { canonicalJson, clip, type Path } from "../../../shared/values.ts";
import { listedProviders } from "../../apps/stored/listed.ts";
import { DefinitionScope } from "../../base/definition-scope.ts";
import { describeProblem } from "../../base/schema-problems.ts";
import { compileChecks } from "../../checks/compile.ts";
import type { CheckVersion } from "../../checks/store.ts";
import type { Check, CheckSetup } from "../../checks/types.ts";
import { providerLookup } from "../../models/provider-lookup.ts";
import type { ProviderLookup } from "../../models/providers.ts";
import type { Operator } from "../../operator/operator.ts";
import type { Candidate } from "../../suites/compile.ts";

export interface WantedCheck extends Pick<CheckVersion, "definition" | "basis"> {
  /** Whether to look for it in the suites that `--suite` named. Never for one that a request holds. */
  mayBeOfSuite: boolean;
}

export interface Scoring {
  operator: Operator;
  /** Those that the dataset's cases have. */
  variables: string[];
  /** The providers that the app may use, which its judges may too. */
  providers: ProviderLookup;
  judge: JudgeSettings;
}

export type Scorer = Omit<Candidate, "app"> & { suiteChecks: string[] };

/** What the check may use, where a suite that the operator named has this very one. */
async function setupInSuite(
  check: NamedCheck,
  { operator, variables }: Scoring,
  locate: Locate,
): Promise<CheckSetup | undefined> {
  const { environment } = operator;
  for (const path of operator.suites) {
    for (const { definition: suite } of await operator.readSuites(path)) {
      if (!nameChecks(suite.checks).some((one) => canonicalJson(one) === canonicalJson(check))) continue;
      const scope = new DefinitionScope({ environment, variables, locate });
      const own = providerLookup(suite.providers, scope, environment, {});
      const providers: ProviderLookup = (name, place) =>
        (name !== undefined && Object.hasOwn(suite.providers, name) ? own : listedProviders(operator))(
          name,
          place,
        );
      return { scope, providers, folder: dirname(path) };
    }
  }
  return undefined;
}

const isCode = (check: NamedCheck): boolean =>
  withMembers(check)
    .flatMap(askingKeys)
    .some((key) => CODE_KINDS.includes(kindOfKey(key)));

/** Whether it holds a `${NAME}`, which only its suite's file can expand. */
export const readsEnvironment = (check: CheckDefinition): boolean =>
  /(?<!\$)\$\{\w/.test(JSON.stringify(check));

type Locate = (problem: { path: Path; message: string }) => UserError;

/** With no environment and no folder, a check can neither read a secret or a file nor run code. */
export async function compileScorer(wanted: WantedCheck[], scoring: Scoring): Promise<Scorer> {
  const { variables, providers, judge } = scoring;
  const checks: Check[] = [];
  const suiteChecks: string[] = [];
  for (const { definition, basis, mayBeOfSuite } of wanted) {
    const locate: Locate = ({ path, message }) =>
      new UserError(`The check "${definition.name}": ${describeProblem({ path: path.slice(1), message })}`);
    const inSuite = mayBeOfSuite ? await setupInSuite(definition, scoring, locate) : undefined;
    if (inSuite) suiteChecks.push(definition.name);
    else if (mayBeOfSuite && isCode(definition))
      throw new UserError(`The check "${definition.name}" is code, which runs only from its suite's file.`);
    const setup = inSuite ?? { providers, scope: new DefinitionScope({ variables, locate }) };
    const own = isJudge(definition) ? (basis?.judge ?? judge) : { ...judge, ...basis?.judge };
    checks.push(...(await compileChecks([definition], { ...setup, judge: own })));
  }
  const taken = wanted.map(({ definition }) => definition.name);
  return {
    checks,
    suiteChecks,
    checksOfCase(item, list, path) {
      const place = `Case ${item.id} (${clip(previewOf(item.input), 40)})`;
      const locate: Locate = (problem) => new UserError(`${place}: ${describeProblem(problem)}`);
      const scope = new DefinitionScope({ variables, locate }).at(...path);
      return compileChecks(nameChecks(list, taken), { providers, judge, scope });
    },
  };
}
