import { messageOf, UserError } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import { gridLink } from "../../../shared/links.ts";
import { shellWord } from "../../../shared/shell-words.ts";
import { judgeRun } from "../../analysis/gate.ts";
import { firstFailures } from "../../analysis/run-results.ts";
import { summariseRuns, withoutDetail } from "../../analysis/run-summaries.ts";
import { Environment } from "../../base/environment.ts";
import { shownPath } from "../../base/paths.ts";
import type { Synced } from "../../datasets/sync.ts";
import type { Db } from "../../db/types.ts";
import { type Outcome, type RunOptions, runSuite } from "../../runs/run-suite.ts";
import { readSuite, type Suite } from "../../suites/suite-file.ts";
import { withDatabase } from "../database.ts";
import { Interrupted, interruptSignal } from "../interrupt.ts";
import { EXIT, note, print, printJson, reserveStdout, say } from "../terminal.ts";
import { ProgressBar } from "./progress.ts";
import { type JudgedRun, summaryOf } from "./summary.ts";

export interface RunFlags
  extends Omit<RunOptions, "apps" | "environment" | "signal" | "onStart" | "onResult" | "onCompiled"> {
  app?: string[];
  json?: boolean;
}

const FAILURES_SHOWN = 3;

function describeSync(suite: Suite, { dataset, changes, lacking, outdated }: Synced): string[] {
  const lines = [...(suite.cases?.source.notes ?? [])];
  const changed = Object.entries(changes).flatMap(([what, count]) =>
    count > 0 ? `${plural(count, "case")} ${what}` : [],
  );
  if (changed.length > 0)
    lines.push(`Dataset ${dataset.name} is now at v${dataset.version}: ${changed.join(", ")}.`);
  const file = suite.cases?.source.name;
  if (lacking > 0)
    lines.push(`${file} lacks ${plural(lacking, "case")} that the dataset holds and this run covers.`);
  if (outdated > 0) lines.push(`${file} is behind the dataset on ${plural(outdated, "case")}.`);
  if (lacking + outdated > 0)
    lines.push(`To bring ${file} up to date: thumbwheel pull ${shellWord(shownPath(suite.path))}`);
  return lines;
}

async function judge(db: Db, suite: Suite, { projectId, runs }: Outcome): Promise<JudgedRun[]> {
  const details = await summariseRuns(
    db,
    projectId,
    runs.map(({ id }) => id),
  );
  return Promise.all(
    details.map(async (detail) => ({
      run: withoutDetail(detail),
      broken: judgeRun(detail, suite.definition.gate, detail.checks.length > 0),
      failures: await firstFailures(db, detail, projectId, FAILURES_SHOWN),
    })),
  );
}

async function runAndReport(db: Db, suite: Suite, flags: RunFlags): Promise<number> {
  const environment = new Environment(process.env);
  const bar = new ProgressBar();
  const outcome = await runSuite(db, suite, {
    ...flags,
    apps: flags.app,
    environment,
    signal: interruptSignal(),
    async onStart({ projectId, runs, synced }) {
      for (const line of synced ? describeSync(suite, synced) : []) say(note.dim(line));
      bar.start(
        await summariseRuns(
          db,
          projectId,
          runs.map(({ id }) => id),
        ),
      );
    },
    onResult: ({ result }) => bar.count(result.status),
  }).finally(() => bar.stop());

  const { stoppedBy, recorded } = outcome;
  if (stoppedBy && !(stoppedBy instanceof UserError || stoppedBy instanceof Interrupted)) throw stoppedBy;
  if (recorded) say(note.dim(`${recorded.file} now holds ${plural(recorded.replies, "reply", "replies")}.`));
  const judged = await judge(db, suite, outcome);
  const ok = !stoppedBy && judged.every(({ broken }) => broken.length === 0);
  const url = gridLink(
    suite.project,
    judged.map(({ run }) => run.id),
  );
  const cause = stoppedBy ? environment.mask(messageOf(stoppedBy)) : undefined;

  if (flags.json) {
    const runs = judged.map(({ run, broken }) => ({ ...run, gate: broken }));
    printJson({ ok, runs, url, ...(cause && { error: { code: "stopped", message: cause } }) });
  } else print(summaryOf(suite, judged, url));
  if (!cause) return ok ? EXIT.holds : EXIT.fails;
  say(
    `\n${note.red("The run stopped.")} ${cause}\nIts results so far are saved. To go on, run the same command with --resume.`,
  );
  return stoppedBy instanceof Interrupted ? EXIT.interrupted : EXIT.cannotRun;
}

export async function run(file: string, flags: RunFlags): Promise<number> {
  reserveStdout();
  // A promise that an app's module forgot to await must not take the other cases down with it.
  process.on("unhandledRejection", (error) =>
    say(`${note.yellow("warning:")} unhandled rejection: ${messageOf(error)}`),
  );
  const suite = await readSuite(file);
  return withDatabase((db) => runAndReport(db, suite, flags));
}
