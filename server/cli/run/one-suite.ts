import { dirname, resolve } from "node:path";
import { UserError } from "../../../shared/errors.ts";
import { plural, versionLabel } from "../../../shared/format.ts";
import type { Gate } from "../../../shared/runs/gate.ts";
import { shellWord } from "../../../shared/shell-words.ts";
import {
  type BaselineSource,
  baselineSourceOf,
  baselinesInFile,
  findBaselines,
} from "../../analysis/gate/baseline.ts";
import { readBaselineFile } from "../../analysis/gate/baseline-file.ts";
import { type Gating, gateRuns } from "../../analysis/gate/gate-runs.ts";
import { readSummaries } from "../../analysis/runs/operations.ts";
import { knowledgeWarnings } from "../../apps/knowledge.ts";
import { Environment } from "../../base/environment.ts";
import { shownPath } from "../../base/paths.ts";
import type { Store } from "../../projects/store.ts";
import type { SuiteReport } from "../../reports/report.ts";
import { saveGateOutcomes } from "../../runs/operations.ts";
import { runSuite } from "../../runs/suite/run-suite.ts";
import type { Started } from "../../runs/suite/start.ts";
import type { Suite } from "../../suites/suite-file.ts";
import { gridLink } from "../common/links.ts";
import { note, say, sayWarning } from "../common/terminal.ts";
import { errorOf, sayRecorded } from "./ending.ts";
import { makeRoomFor, saveBaseline } from "./files.ts";
import type { RunFlags } from "./flags.ts";
import { gateOutcomesOf } from "./gate-outcomes.ts";
import { ProgressBar } from "./progress.ts";

function describeSync(
  suite: Suite,
  { dataset, changes, lacking, outdated }: NonNullable<Started["synced"]>,
): string[] {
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

/** The suite's gate as the flags have changed it. */
function planOf(suite: Suite, flags: RunFlags): { gate: Gate; source?: BaselineSource; saveTo?: string } {
  const given = suite.definition.gate ?? {};
  const own =
    given.baseline === undefined ? undefined : baselineSourceOf(given.baseline, dirname(suite.path));
  const named = flags.baseline ? baselineSourceOf(flags.baseline, ".") : own;
  const gate = { ...given, confirm: flags.confirm ?? given.confirm };
  if (gate.confirm && !named && flags.baseline !== false)
    throw new UserError(
      "There is no baseline to confirm regressions against. Give the gate one, or pass --baseline.",
    );

  const file = flags.saveBaseline === true ? named && "file" in named && named.file : flags.saveBaseline;
  if (flags.saveBaseline && !(file && /\.json$/i.test(file)))
    throw new UserError(
      "--save-baseline needs a file whose name ends in .json, as in --save-baseline baseline.json.",
    );
  const saveTo = file ? resolve(file) : undefined;
  const source = flags.baseline === false ? undefined : (named ?? (saveTo ? { file: saveTo } : undefined));
  return { gate, source, saveTo };
}

export function reportOn({ path, project, name, definition }: Suite): SuiteReport {
  const { description, gate } = definition;
  return { file: shownPath(path), project, name, description, hasGate: gate !== undefined, runs: [] };
}

/** Runs a suite and holds it to its gate. A fault that keeps it from starting is thrown. */
export async function runAndGate(
  store: Store,
  suite: Suite,
  flags: RunFlags & { tags: string[] },
  signal: AbortSignal,
): Promise<SuiteReport> {
  const { gate, source, saveTo } = planOf(suite, flags);
  const environment = new Environment(process.env);
  const bar = new ProgressBar();
  let baselines: Gating["baselines"];
  if (saveTo) await makeRoomFor(saveTo).then(() => readBaselineFile(saveTo));

  const outcome = await runSuite(store, suite, {
    ...flags,
    apps: flags.app,
    environment,
    signal,
    async onCompiled(apps) {
      const wanted = { suite, apps, tags: flags.tags };
      if (source && "file" in source && source.file === saveTo)
        baselines = await baselinesInFile(saveTo, wanted);
      else if (source) baselines = await findBaselines(store, source, wanted);
    },
    async onStart({ runs, lanes, synced }) {
      for (const line of new Set(lanes.flatMap(({ candidate }) => knowledgeWarnings(candidate.app))))
        sayWarning(line);
      for (const line of synced ? describeSync(suite, synced) : []) say(note.dim(line));
      const ids = runs.map(({ id }) => id);
      bar.start(await store.call(readSummaries, { runs: ids }));
    },
    onResult: ({ result }) => bar.count(result.status),
  }).finally(() => bar.stop());
  sayRecorded(outcome);

  const { gated, stoppedBy } = await gateRuns(store, outcome, {
    gate,
    baselines,
    onRerun: (run, cases) =>
      say(note.dim(`Asking ${versionLabel(run)} again about ${plural(cases, "regression")}.`)),
  }).catch((error: unknown) => {
    if (!(error instanceof UserError && error.code === "unavailable" && outcome.stoppedBy)) throw error;
    const remedy = "The results that it took are saved. To go on, run the same command with --resume.";
    throw new UserError(`${error.message} ${remedy}`, error.code);
  });
  const error = errorOf(stoppedBy, environment);
  await store.call(saveGateOutcomes, { outcomes: gateOutcomesOf(suite, flags, gated) });
  const ids = gated.map(({ run }) => run.id);
  const report = { ...reportOn(suite), runs: gated, url: await gridLink(store, ids), error };
  report.hasGate ||= source !== undefined;

  if (saveTo) await saveBaseline(store, saveTo, report);
  return report;
}
