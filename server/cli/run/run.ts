import { messageOf, UserError } from "../../../shared/errors.ts";
import { withoutDetail } from "../../analysis/runs/summaries.ts";
import { holds, type SuiteReport } from "../../reports/report.ts";
import { unfinishedRunsOf } from "../../runs/suite/resume.ts";
import type { Suite } from "../../suites/suite-file.ts";
import { keepHeapSmall } from "../common/heap.ts";
import { Interrupted, interruptSignal } from "../common/interrupt.ts";
import { note, print, printJson, reserveStdout, say, sayError, sayWarning } from "../common/terminal.ts";
import { type Storage, withStorage } from "../storage/storage.ts";
import { exitStatusOf } from "./ending.ts";
import { prepareReports, writeReports } from "./files.ts";
import type { RunFlags } from "./flags.ts";
import { reportOn, runAndGate } from "./one-suite.ts";
import { suitePaths, suitesToRun, suitesWithTags } from "./suites.ts";
import { overallOf, summaryOf } from "./summary.ts";

export function jsonOf(reports: SuiteReport[]): object {
  const runs = reports.flatMap((report) =>
    report.runs.map(({ run, broken, comparison }) => ({
      ...withoutDetail(run),
      checkTotals: run.checkTotals,
      comparison,
      gate: { passed: broken.length === 0, broken },
    })),
  );
  const suites = reports.map((report) => {
    const { file, project, name, url, error } = report;
    return { file, project, name, ok: holds(report), runs: report.runs.map(({ run }) => run.id), url, error };
  });
  const url = reports.length === 1 ? reports[0]?.url : undefined;
  const error = reports.find((report) => report.error)?.error;
  return { ...(runs.length > 0 && { runs }), suites, url, error };
}

/** Such as by a refused key. A table of nothing would only bury the cause. */
function stoppedAtOnce({ runs }: SuiteReport): boolean {
  return runs.every(({ run }) => run.remaining === run.total);
}

function sayWhyItEnded(report: SuiteReport): void {
  const { file, runs, error } = report;
  const isUnfinished = runs.some(({ run }) => run.remaining > 0);
  const remedy = `${error ? "" : "raise max_cost and "}run the same command with --resume`;
  if (runs.length === 0) sayError(`${error?.message}\n${file} was not run.`);
  else if (error || isUnfinished) say(`\n${note.red("The run stopped.")} ${error?.message ?? ""}`.trimEnd());
  const saved = stoppedAtOnce(report) ? "No case was answered" : "Its results so far are saved";
  if (isUnfinished) say(`${saved}. To go on, ${remedy}.`);
}

export function tagsOf({ tag: given }: Pick<RunFlags, "tag">): string[] {
  return [...new Set(given?.flatMap((tag) => tag.toLowerCase().split(",")).map((tag) => tag.trim()))].sort();
}

async function runAll(storage: Storage, all: Suite[], flags: RunFlags): Promise<number> {
  const tags = tagsOf(flags);
  const suites = await suitesWithTags(storage.of, all, tags);
  const signal = interruptSignal();
  const reports: SuiteReport[] = [];
  const isAlone = suites.length === 1;
  for (const suite of suites) {
    const store = storage.of(suite.project);
    // Of several suites, those that have nothing to resume are run from their start.
    const resume = flags.resume && (isAlone || (await unfinishedRunsOf(store, suite)).length > 0);
    const report = await runAndGate(store, suite, { ...flags, tags, resume }, signal).catch(
      (error: unknown) => {
        if (!(error instanceof UserError || error instanceof Interrupted)) throw error;
        const code = error instanceof UserError ? error.code : "stopped";
        return { ...reportOn(suite), error: { code, message: error.message } };
      },
    );
    reports.push(report);
    if (!flags.json && !stoppedAtOnce(report))
      print(`${await summaryOf(store, report)}${isAlone ? "" : "\n"}`);
    if (isAlone && report.runs.length === 0) sayError(`${report.error?.message}`);
    else sayWhyItEnded(report);
  }

  await writeReports(storage, reports, flags);
  if (flags.json) printJson(jsonOf(reports), reports.every(holds));
  else if (!isAlone) print(overallOf(reports));
  return exitStatusOf(reports, signal);
}

export async function run(given: string[], flags: RunFlags): Promise<number> {
  if (flags.watch) return (await import("./watch.ts")).watch(given);
  reserveStdout();
  keepHeapSmall();
  // A promise that an app's module forgot to await must not take the other cases down with it.
  process.on("unhandledRejection", (error) => sayWarning(`unhandled rejection: ${messageOf(error)}`));
  // All are read first, so that a slip in the last one is found before the first is paid for.
  const suites: Suite[] = [];
  for (const path of await suitePaths(given)) suites.push(...(await suitesToRun(path, flags.app)));
  await prepareReports(flags, suites);
  return withStorage((storage) => runAll(storage, suites, flags));
}
