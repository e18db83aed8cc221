import { messageOf, UserError } from "../../../shared/errors.ts";
import { keepToKnowledge } from "../../apps/knowledge.ts";
import { recordedColumn } from "../../apps/recorded.ts";
import { compileStored } from "../../apps/stored/compile.ts";
import type { App } from "../../apps/types.ts";
import { FatalCallError } from "../../base/calls.ts";
import { hashOfCheck } from "../../checks/store.ts";
import { variableNames } from "../../datasets/cases.ts";
import { causeOf, isOutage } from "../../db/outage.ts";
import { only } from "../../db/types.ts";
import type { JobContext } from "../../jobs/types.ts";
import { type ReplyCache, storedCache } from "../../models/cache.ts";
import { ModelClient } from "../../models/client.ts";
import type { Execution } from "../runner.ts";
import { datasetOf, versionOf } from "../runs.ts";
import type { StoredRun } from "../tables.ts";
import { withChosenOwnChecks } from "../tags.ts";
import { compileScorer } from "./checks.ts";
import { settingsOf } from "./settings.ts";

/** What every chunk of a run is executed with. */
export type Prepared = Omit<Execution, "store" | "signal" | "calls"> & { cache?: ReplyCache };

/** The database was away when an app needed it. That is not the app's error, so the case is asked again. */
export class DatabaseAway extends FatalCallError {}

function sparedOutages(app: App): App {
  return {
    ...app,
    answer: (variables, call) =>
      app.answer(variables, call).catch((error: unknown) => {
        const isOfQuery = error instanceof Error && "query" in error;
        throw isOfQuery && isOutage(error) ? new DatabaseAway(messageOf(causeOf(error))) : error;
      }),
  };
}

/** Compiles the run's app and checks on this process, which may have been started with other files than the first. */
export async function prepareRun({ db, operator }: JobContext, run: StoredRun): Promise<Prepared> {
  const version = await versionOf(db, run);
  const dataset = await datasetOf(db, run);
  const variables = variableNames(dataset);
  const settings = settingsOf(run);
  const { judge = {}, suiteChecks = [], tags = [], concurrency } = settings;
  const { app, environment, providers, prices } = await compileStored(db, operator, run.projectId, version, {
    variables,
  });
  await keepToKnowledge(app, run.knowledge);

  const wanted = run.checks.map((check) => ({ ...check, mayBeOfSuite: suiteChecks.includes(check.name) }));
  const { suiteChecks: found, ...scorer } = await compileScorer(wanted, {
    operator,
    variables,
    providers,
    judge,
  });
  const hashes = scorer.checks.map(hashOfCheck);
  const changed = wanted.find(
    (check, index) =>
      hashOfCheck(check) !== hashes[index] || check.mayBeOfSuite !== found.includes(check.name),
  );
  if (changed) {
    throw new UserError(
      `The check "${changed.name}" has changed since the run began, or a worker was started without its --suite.`,
    );
  }

  const { recorded } = version.definition;
  const hasColumn = (column: string): boolean =>
    variables.some((one) => one.toLowerCase() === column.toLowerCase());
  const recordedColumns =
    typeof recorded === "string" ? [recordedColumn(recorded, hasColumn)[0].toLowerCase()] : [];
  const candidates = [{ ...scorer, app: { ...sparedOutages(app), concurrency } }];
  const checks = run.checks.map(({ definition }) => definition);
  const candidate = only(withChosenOwnChecks({ candidates, checks, recordedColumns }, tags).candidates);

  const stored = settings.cache ? storedCache(db, run.projectId) : undefined;
  // A reply that cannot be looked up costs one call. A broken database is reported by the result's write.
  const cache = stored && { ...stored, get: (key: string) => stored.get(key).catch(() => undefined) };
  return {
    ...{ lanes: [{ run, candidate }], names: dataset.names, recordedColumns, environment, cache },
    settings: { ...settings, concurrency: operator.concurrency },
    models: new ModelClient({ environment, prices, cache }),
  };
}
