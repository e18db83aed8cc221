import { desc, eq } from "drizzle-orm";
import type { CheckDefinition } from "../../../shared/checks/check.ts";
import { UserError } from "../../../shared/errors.ts";
import { listedProviders } from "../../apps/stored/listed.ts";
import { type CheckVersion, hashOfCheck } from "../../checks/store.ts";
import type { Check } from "../../checks/types.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { only, type Reader } from "../../db/types.ts";
import type { Operator } from "../../operator/operator.ts";
import { compileScorer, readsEnvironment } from "../../runs/server/checks.ts";
import { isCheckOfRequest } from "../../runs/server/settings.ts";
import { runTables } from "../../runs/tables.ts";
import type { CheckSource } from "../tables.ts";
import { callsModel, unfitness, variablesRead } from "./needs.ts";

const RUNS_READ = 200;

/** Each version of a check that a recent run had, the one last run first. */
export async function storedChecks(db: Reader, projectId: number): Promise<(CheckSource & CheckVersion)[]> {
  const { runs } = runTables(db);
  const { datasets } = datasetTables(db);
  const recent = await db
    .select({ run: runs, names: datasets.names })
    .from(runs)
    .innerJoin(datasets, eq(datasets.id, runs.datasetId))
    .where(eq(runs.projectId, projectId))
    .orderBy(desc(runs.number))
    .limit(RUNS_READ);
  const found = new Map<string, CheckSource & CheckVersion>();
  for (const { run, names } of recent) {
    for (const check of run.checks) {
      const key = `${check.version} ${check.name}`;
      const mayBeOfSuite = !isCheckOfRequest(run, check.name);
      if (!found.has(key)) found.set(key, { ...check, mayBeOfSuite, runId: run.id, names });
    }
  }
  return [...found.values()];
}

/** Throws where the check cannot run on production logs, or not on this process. */
export async function compileLive(operator: Operator, source: CheckSource): Promise<Check> {
  const { definition, runId, judge = {} } = source;
  const refuse = (reason: string): UserError =>
    new UserError(`The check "${definition.name}" cannot run on live traffic: ${reason}.`);
  const unfit = unfitness(source);
  if (unfit) throw refuse(unfit);
  const variables = ["id", "input", "expected", ...variablesRead(definition)];
  const providers = listedProviders(operator);
  const remedy = "Start the server, and any worker, with --suite and the file that it came from";
  const { checks, suiteChecks } = await compileScorer([source], {
    operator,
    variables,
    providers,
    judge,
  }).catch((error: unknown) => {
    throw error instanceof UserError && runId ? new UserError(`${error.message} ${remedy}.`) : error;
  });
  if (source.mayBeOfSuite && suiteChecks.length === 0 && readsEnvironment(definition))
    throw refuse(`it reads the environment. ${remedy}`);
  const check = only(checks);
  if (runId && hashOfCheck(check) !== hashOfCheck(source))
    throw refuse("its files have changed since it was run. Run its suite, and add the new version");
  return check;
}

/** The check as a case's own, which any suite must be able to run: so with no code, and no provider's name. */
export async function formForCase(operator: Operator, source: CheckSource): Promise<CheckDefinition | null> {
  const { tags, informational, provider, model, ...plain } = source.definition;
  const judge = source.basis?.judge;
  const ownModel = callsModel(plain) && !provider && !judge?.provider && (judge?.model ?? model);
  const definition = { ...plain, ...(ownModel && { model: ownModel }) };
  if (readsEnvironment(definition)) return null;
  const variables = ["id", "input", "expected", ...variablesRead(definition)];
  const anySuite = { operator, variables, providers: () => undefined, judge: { model: "any" } };
  return compileScorer([{ definition, mayBeOfSuite: false }], anySuite).then(
    () => definition,
    () => null,
  );
}
