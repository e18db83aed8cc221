import type { JudgeSettings } from "../../../shared/checks/judge.ts";
import type { ColumnNames } from "../../../shared/datasets/case.ts";
import { newShortId } from "../../base/identity.ts";
import { only } from "../../db/types.ts";
import { cacheOf } from "../../models/cache.ts";
import { ModelClient } from "../../models/client.ts";
import type { Store } from "../../projects/store.ts";
import { type Candidate, compileSuite } from "../../suites/compile.ts";
import type { Suite } from "../../suites/suite-file.ts";
import { Budget } from "../budget.ts";
import { freezeModels } from "../frozen-models.ts";
import { checksToStore } from "../suite/batch.ts";
import { type RunOptions, recordingsOf, type SuiteOutcome } from "../suite/run-suite.ts";
import type { StoredRun } from "../tables.ts";
import { withChosenChecks, withChosenOwnChecks } from "../tags.ts";
import { outlineAnswers, startSuiteRescoring } from "./operations.ts";
import { scoreAgain } from "./rescoring.ts";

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

async function scorerOf(
  { names, columns, ofApp }: { names: ColumnNames; columns: string[]; ofApp: JudgeSettings },
  suite: Suite,
  tags: string[],
  options: RescoreOptions,
): Promise<Candidate> {
  const { judge } = suite.definition;
  const definition = {
    ...suite.definition,
    // This stands in for the suite's apps, so that none is loaded and none needs its key.
    apps: [{ recorded: "id" }],
    judge: judge?.model ? judge : { ...ofApp, ...judge },
  };
  const chosen = withChosenChecks({ ...suite, definition }, tags);
  const compiled = await compileSuite(chosen, { ...options, names, columns, hasInput: true });
  return only(withChosenOwnChecks(compiled, tags).candidates);
}

/** Scores a stored run's answers with a suite's checks, as a new run. The suite's apps and cases play no part. */
export async function rescoreWithSuite(
  store: Store,
  source: StoredRun,
  suite: Suite,
  options: RescoreOptions,
): Promise<SuiteOutcome> {
  const { definition } = suite;
  const { environment, tags = source.settings.tags ?? [], record = false, replay = false } = options;
  const { projectId } = source;
  const outline = await store.call(outlineAnswers, { run: source.id });
  const scorer = await scorerOf(outline, suite, tags, options);
  const recordings = await recordingsOf(suite, options);
  const settings = {
    concurrency: options.concurrency ?? definition.concurrency,
    repeats: source.repeats,
    timeout: options.timeout ?? definition.timeout,
    retries: options.retries ?? definition.retries,
  };
  const started = await store.call(startSuiteRescoring, {
    run: source.id,
    runner: newShortId(),
    names: { gate: definition.gate, checks: definition.checks },
    checks: checksToStore(scorer),
    settings: { ...settings, ...(tags.length > 0 && { tags }) },
    models: freezeModels(definition, options),
    replayed: source.replayed || replay,
  });
  if (started.slip) throw suite.locate(started.slip);
  const { run } = started;
  await options.onStart?.(run);

  const budget = new Budget(definition.gate?.max_cost);
  const cache = options.cache && !replay ? await cacheOf(store, projectId) : undefined;
  const { prices } = definition;
  const { stoppedBy } = await scoreAgain(store, {
    ...{ source, run, settings, scorer, environment, names: outline.names },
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
    ...{ runs: [run], lanes: [], stoppedBy, ...(recorded && { recorded }) },
    overBudget: () => budget.exceeded,
    rerun: async () => [],
  };
}
