import { gateRuns } from "../analysis/gate/gate-runs.ts";
import { readSummaries } from "../analysis/runs/operations.ts";
import { Environment } from "../base/environment.ts";
import { only } from "../db/types.ts";
import type { Store } from "../projects/store.ts";
import { holds, type SuiteReport } from "../reports/report.ts";
import { type RescoreOptions, rescoreWithSuite } from "../runs/rescore/with-suite.ts";
import { isRunNumber } from "../runs/runs.ts";
import type { StoredRun } from "../runs/tables.ts";
import { readSuite, type Suite } from "../suites/suite-file.ts";
import { interruptSignal } from "./common/interrupt.ts";
import { gridLink } from "./common/links.ts";
import { ink, note, print, printJson, reserveStdout, say } from "./common/terminal.ts";
import { errorOf, exitStatusOf, sayRecorded } from "./run/ending.ts";
import { prepareReports, type ReportFlags, writeReports } from "./run/files.ts";
import { reportOn } from "./run/one-suite.ts";
import { ProgressBar } from "./run/progress.ts";
import { jsonOf, tagsOf } from "./run/run.ts";
import { suitesWithTags } from "./run/suites.ts";
import { summaryOf } from "./run/summary.ts";
import { runNamed, withStored } from "./storage/lookup.ts";

export interface RescoreFlags
  extends Omit<RescoreOptions, "tags" | "environment" | "signal" | "onStart" | "onResult">,
    ReportFlags {
  tag?: string[];
  project?: string;
  json?: boolean;
}

async function rescoreAndGate(
  store: Store,
  source: StoredRun,
  suite: Suite,
  flags: RescoreFlags,
  signal: AbortSignal,
): Promise<SuiteReport> {
  const tags = flags.tag && tagsOf(flags);
  if (tags) await suitesWithTags(() => store, [suite], tags);
  const environment = new Environment(process.env);
  const bar = new ProgressBar();
  const outcome = await rescoreWithSuite(store, source, suite, {
    ...{ ...flags, tags, environment, signal },
    onStart: async ({ id }) => bar.start(await store.call(readSummaries, { runs: [id] })),
    onResult: ({ result }) => bar.count(result.status),
  }).finally(() => bar.stop());
  sayRecorded(outcome);

  const { gate } = suite.definition;
  if (gate?.baseline) say(note.dim("The gate's baseline is left out, as other checks scored it."));
  const { gated, stoppedBy } = await gateRuns(store, outcome, { gate });

  const url = await gridLink(store, [source.id, only(outcome.runs).id]);
  return {
    ...reportOn(suite),
    project: store.project,
    runs: gated,
    url,
    error: errorOf(stoppedBy, environment),
  };
}

export async function rescore(id: string, file: string, flags: RescoreFlags): Promise<number> {
  reserveStdout();
  const suite = await readSuite(file);
  await prepareReports(flags, [suite]);
  return withStored(async (storage) => {
    const { store, run: source } = await runNamed(
      storage,
      id,
      flags.project ?? (isRunNumber(id) ? suite.project : undefined),
    );
    const signal = interruptSignal();
    const report = await rescoreAndGate(store, source, suite, flags, signal);
    if (flags.json) printJson(jsonOf([report]), holds(report));
    else {
      print(ink.dim(`The answers of run ${source.number}, re-scored. No app was called.\n`));
      print(await summaryOf(store, report));
    }
    await writeReports(storage, [report], flags);
    if (report.error) {
      say(`\n${note.red("The re-scoring stopped.")} ${report.error.message}`);
      say("Run the same command again. Cached replies are not paid for twice.");
    }
    return exitStatusOf([report], signal);
  });
}
