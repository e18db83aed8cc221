import { mkdir, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { Readable } from "node:stream";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import { baselineFileWith } from "../../analysis/gate/baseline-file.ts";
import { readSnapshot } from "../../analysis/runs/operations.ts";
import { shownPath } from "../../base/paths.ts";
import type { Store } from "../../projects/store.ts";
import type { SuiteReport } from "../../reports/report.ts";
import type { Suite } from "../../suites/suite-file.ts";
import { note, say, sayWarning } from "../common/terminal.ts";
import { appendTo, writeWhole } from "../export/output.ts";
import type { Storage } from "../storage/storage.ts";
import type { RunFlags } from "./flags.ts";

export type ReportFlags = Pick<RunFlags, "junit" | "markdown" | "html">;

const REPORTS = {
  junit: async () => (await import("../../reports/junit.ts")).junitReport,
  markdown: async () => (await import("../../reports/markdown.ts")).markdownReport,
  html: async () => (await import("../../reports/html/page.ts")).htmlReport,
};

function reportsWanted(flags: ReportFlags): [kind: keyof typeof REPORTS, path: string][] {
  return (["junit", "markdown", "html"] as const).flatMap((kind) =>
    flags[kind] ? [[kind, flags[kind]]] : [],
  );
}

/** Makes the file's folder, so that a path that cannot be written is known before a run is paid for. */
export async function makeRoomFor(path: string): Promise<void> {
  const refuse = (cause: string): never => {
    throw new UserError(`Cannot write ${shownPath(resolve(path))}: ${cause}.`);
  };
  await mkdir(dirname(path), { recursive: true }).catch((error) =>
    refuse(messageOf(error).split(",")[0] ?? ""),
  );
  if ((await stat(path).catch(() => undefined))?.isDirectory()) refuse("it is a folder. Name a file");
}

export async function prepareReports(flags: ReportFlags, suites: Suite[]): Promise<void> {
  const taken = new Set(suites.flatMap(({ path, cases }) => [path, cases?.file]));
  for (const [kind, path] of reportsWanted(flags)) {
    // `--junit evals/*.yaml` hands the flag the first of the suites.
    if (taken.has(resolve(path)) || /\.ya?ml$/i.test(path))
      throw new UserError(`--${kind} would write over ${path}. Give the report a file of its own.`);
    taken.add(resolve(path));
    await makeRoomFor(path);
  }
}

export async function writeReports(
  storage: Storage,
  reports: SuiteReport[],
  flags: ReportFlags,
): Promise<void> {
  for (const [kind, path] of reportsWanted(flags)) {
    const text = Readable.from((await REPORTS[kind]())(storage.of, reports));
    // A step's other commands share its summary.
    await (path === process.env.GITHUB_STEP_SUMMARY ? appendTo : writeWhole)(path, text);
    say(note.dim(`Wrote ${path}.`));
  }
}

export async function saveBaseline(
  store: Store,
  path: string,
  { project, runs }: SuiteReport,
): Promise<void> {
  if (runs.some(({ run }) => run.remaining > 0))
    return sayWarning(`${shownPath(path)} was left as it is, as the run did not finish.`);
  const entries = [];
  for (const { run } of runs)
    entries.push({
      project,
      dataset: run.dataset,
      app: run.app,
      ...(await store.call(readSnapshot, { run: run.id })),
    });
  await writeWhole(path, Readable.from([await baselineFileWith(path, entries)]));
  say(note.dim(`Wrote ${shownPath(path)}. Commit it, so that CI compares with this run.`));
  const errors = runs.reduce((sum, { run }) => sum + run.errors, 0);
  if (errors > 0) sayWarning(`it holds ${plural(errors, "error")}, which the gate will now accept.`);
}
