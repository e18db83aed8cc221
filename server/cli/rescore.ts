import { messageOf, UserError } from "../../shared/errors.ts";
import { plural } from "../../shared/format.ts";
import { gridLink } from "../../shared/links.ts";
import { judgeRuns } from "../analysis/gate/judge-runs.ts";
import { summariseRuns } from "../analysis/run-summaries.ts";
import { Environment } from "../base/environment.ts";
import { type Db, only } from "../db/types.ts";
import { allProjects } from "../projects/projects.ts";
import { holds, type SuiteReport } from "../reports/report.ts";
import { OverBudget } from "../runs/budget.ts";
import { type RescoreOptions, rescoreWithSuite } from "../runs/rescore/with-suite.ts";
import type { StoredRun } from "../runs/tables.ts";
import { readSuite, type Suite } from "../suites/suite-file.ts";
import { withDatabase } from "./database.ts";
import { Interrupted, interruptSignal } from "./interrupt.ts";
import { runNamed } from "./lookup.ts";
import { prepareReports, type ReportFlags, writeReports } from "./run/files.ts";
import { reportOn } from "./run/one-suite.ts";
import { ProgressBar } from "./run/progress.ts";
import { jsonOf, tagsOf } from "./run/run.ts";
import { suitesWithTags } from "./run/suites.ts";
import { summaryOf } from "./run/summary.ts";
import { EXIT, ink, note, print, printJson, reserveStdout, say } from "./terminal.ts";

export interface RescoreFlags
  extends Omit<RescoreOptions, "tags" | "environment" | "signal" | "onStart" | "onResult">,
    ReportFlags {
  tag?: string[];
  project?: string;
  json?: boolean;
}

async function rescoreAndJudge(
  db: Db,
  source: StoredRun,
  suite: Suite,
  flags: RescoreFlags,
  signal: AbortSignal,
): Promise<SuiteReport> {
  const tags = flags.tag && tagsOf(flags);
  if (tags) await suitesWithTags(db, [suite], tags);
  const environment = new Environment(process.env);
  const bar = new ProgressBar();
  const outcome = await rescoreWithSuite(db, source, suite, {
    ...{ ...flags, tags, environment, signal },
    onStart: async ({ projectId, id }) => bar.start(await summariseRuns(db, projectId, [id])),
    onResult: ({ result }) => bar.count(result.status),
  }).finally(() => bar.stop());
  const { recorded } = outcome;
  if (recorded) say(note.dim(`${recorded.file} now holds ${plural(recorded.replies, "reply", "replies")}.`));

  const { gate } = suite.definition;
  if (gate?.baseline) say(note.dim("The gate's baseline is left out, as other checks scored it."));
  const { judged, stoppedBy } = await judgeRuns(db, outcome, { gate });
  if (stoppedBy && !(stoppedBy instanceof UserError || stoppedBy instanceof Interrupted)) throw stoppedBy;
  const { name: project } = only((await allProjects(db)).filter(({ id }) => id === source.projectId));
  const url = gridLink(project, [source.id, only(outcome.runs).id]);
  const report: SuiteReport = { ...reportOn(suite), project, runs: judged, url };
  if (stoppedBy && !(stoppedBy instanceof OverBudget))
    report.error = { code: "stopped", message: environment.mask(messageOf(stoppedBy)) };
  return report;
}

export async function rescore(id: string, file: string, flags: RescoreFlags): Promise<number> {
  reserveStdout();
  const suite = await readSuite(file);
  await prepareReports(flags, [suite]);
  return withDatabase(async (db) => {
    const source = await runNamed(
      db,
      id,
      flags.project ?? (/^\d{1,9}$/.test(id) ? suite.project : undefined),
    );
    const signal = interruptSignal();
    const report = await rescoreAndJudge(db, source, suite, flags, signal);
    if (flags.json) printJson(jsonOf([report]));
    else {
      print(ink.dim(`The answers of run ${source.number}, re-scored. No app was called.\n`));
      print(await summaryOf(db, report));
    }
    await writeReports(db, [report], flags);
    if (!report.error) return holds(report) ? EXIT.holds : EXIT.fails;
    say(`\n${note.red("The re-scoring stopped.")} ${report.error.message}`);
    say("Run the same command again. Cached replies are not paid for twice.");
    return signal.aborted ? EXIT.interrupted : EXIT.cannotRun;
  });
}
