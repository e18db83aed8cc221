import { eq } from "drizzle-orm";
import type { JudgeSettings } from "../../../shared/judge.ts";
import { isRecord } from "../../../shared/values.ts";
import { appTables } from "../../apps/tables.ts";
import { type Db, only, type Reader } from "../../db/types.ts";
import { storedCache } from "../../models/cache.ts";
import { ModelClient } from "../../models/client.ts";
import { type Candidate, compileSuite } from "../../suites/compile.ts";
import type { Suite } from "../../suites/suite-file.ts";
import { Budget } from "../budget.ts";
import { freezeModels } from "../frozen-models.ts";
import { checkGateNames } from "../gate-names.ts";
import { type Outcome, type RunOptions, recordingsOf } from "../run-suite.ts";
import type { StoredRun } from "../tables.ts";
import { withChosenChecks, withChosenOwnChecks } from "../tags.ts";
import { datasetOf, scoreAgain, startRescoring } from "./rescoring.ts";

export type RescoreOptions = Pick<
  RunOptions,
  | "tags"
  | "cache"
  | "record"
  | "replay"
  | "baseUrl"
  | "concurrency"
  | "timeout"
  | "retries"
  | "environment"
  | "signal"
  | "onResult"
> & { onStart?: (run: StoredRun) => Promise<void> };

/** A suite that names no judge takes the app's model, which here is the one that gave the answers. */
async function modelOfApp(db: Reader, run: StoredRun): Promise<JudgeSettings> {
  const { appVersions } = appTables(db);
  const { definition } = only(
    await db.select().from(appVersions).where(eq(appVersions.id, run.appVersionId)),
  );
  const { model, provider } = isRecord(definition.chat) ? definition.chat : definition;
  return { ...(typeof model === "string" && { model }), ...(typeof provider === "string" && { provider }) };
}

async function scorerOf(
  db: Reader,
  source: StoredRun,
  suite: Suite,
  tags: string[],
  options: RescoreOptions,
): Promise<Candidate> {
  const { judge } = suite.definition;
  const definition = {
    ...suite.definition,
    // This stands in for the suite's apps, so that none is loaded and none needs its key.
    apps: [{ recorded: "id" }],
    judge: judge?.model ? judge : { ...(await modelOfApp(db, source)), ...judge },
  };
  const { names, columns } = await datasetOf(db, source);
  const chosen = withChosenChecks({ ...suite, definition }, tags);
  const compiled = await compileSuite(chosen, { ...options, names, columns, hasInput: true });
  return only(withChosenOwnChecks(compiled, tags).candidates);
}

/** Scores a stored run's answers with a suite's checks, as a new run. The suite's apps and cases play no part. */
export async function rescoreWithSuite(
  db: Db,
  source: StoredRun,
  suite: Suite,
  options: RescoreOptions,
): Promise<Outcome> {
  const { definition } = suite;
  const { environment, tags = source.settings.tags ?? [], record = false, replay = false } = options;
  const { projectId } = source;
  const scorer = await scorerOf(db, source, suite, tags, options);
  await checkGateNames(db, suite, { ...source, tags: null });
  const recordings = await recordingsOf(suite, options);
  const settings = {
    concurrency: options.concurrency ?? definition.concurrency,
    repeats: source.repeats,
    timeout: options.timeout ?? definition.timeout,
    retries: options.retries ?? definition.retries,
  };
  const run = await startRescoring(db, source, {
    checks: scorer.checks,
    settings: { ...settings, ...(tags.length > 0 && { tags }) },
    models: freezeModels(definition, options),
    replayed: source.replayed || replay,
  });
  await options.onStart?.(run);

  const budget = new Budget(definition.gate?.max_cost);
  const cache = options.cache && !replay ? storedCache(db, projectId) : undefined;
  const { prices } = definition;
  const { stoppedBy } = await scoreAgain(db, {
    ...{ source, run, settings, scorer, environment },
    models: new ModelClient({ environment, prices, cache, [replay ? "replay" : "record"]: recordings }),
    signal: AbortSignal.any([options.signal, budget.signal]),
    merge: (old, fresh) => [...fresh, ...old.filter(({ source }) => source !== "check")],
    onResult(saved) {
      // The answers have been paid for already.
      budget.count({ steps: [], scores: saved.log.scores });
      options.onResult?.(saved);
    },
  });
  await cache?.flush();
  const recorded = record &&
    recordings && { file: recordings.name, replies: await recordings.save({ prune: false }) };
  return {
    ...{ projectId, runs: [run], lanes: [], stoppedBy, ...(recorded && { recorded }) },
    overBudget: () => budget.exceeded,
    rerun: async () => [],
  };
}
