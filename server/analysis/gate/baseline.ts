import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { and, desc, eq, isNull } from "drizzle-orm";
import { comparisonTitle } from "../../../shared/analysis/comparison-words.ts";
import { UserError } from "../../../shared/errors.ts";
import { stageOf, versionLabel } from "../../../shared/format.ts";
import type { RunComparison } from "../../../shared/runs/gate.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { shellWord } from "../../../shared/shell-words.ts";
import { listLabels, type StoredLabel } from "../../apps/labels.ts";
import { shownPath } from "../../base/paths.ts";
import { findDataset } from "../../datasets/datasets.ts";
import { only, type Reader } from "../../db/types.ts";
import { findProject } from "../../projects/projects.ts";
import { operation, type Place, type Store } from "../../projects/store.ts";
import { getRun } from "../../runs/runs.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import type { Suite } from "../../suites/suite-file.ts";
import type { Snapshot } from "../comparison/snapshot.ts";
import { readSnapshot, readSummaries } from "../runs/operations.ts";
import { type BaselineEntry, readBaselineFile } from "./baseline-file.ts";

const NO_PROJECT = 0;

export type BaselineSource = { file: string } | { run: string } | { label: string };

export interface Baseline {
  snapshot: Snapshot;
  against: RunComparison["against"];
  titleFor(run: Run): string;
}

/** What is about to run. */
interface Wanted {
  suite: Suite;
  apps: string[];
  tags: string[];
}

type WantedRuns = Omit<Wanted, "suite"> & { dataset: string };

/** A label has no dot or slash, and looks like no run's number or id, so the text itself says which it is. */
export function baselineSourceOf(text: string, folder: string): BaselineSource {
  if (/[./\\]/.test(text)) return { file: resolve(folder, text) };
  return /^(\d{1,9}|[0-9a-f]{12})$/.test(text) ? { run: text } : { label: text };
}

export async function baselineOfRun(store: Store, id: string, label?: string): Promise<Baseline> {
  const base = only(await store.call(readSummaries, { runs: [id] }));
  return {
    snapshot: await store.call(readSnapshot, { run: id }),
    against: { run: base.id, label },
    titleFor: (run) => `${comparisonTitle(base, run)}${label ? ` (${label})` : ""}`,
  };
}

/** Those of the same stage or, failing that, those over everything. */
function ofStage<Item>(items: Item[], tagsOf: (item: Item) => string[], tags: string[]): Item[] {
  const same = items.filter((item) => tagsOf(item).join() === tags.join());
  return same.length > 0 ? same : items.filter((item) => tagsOf(item).length === 0);
}

/** An app's own or, where only one app has any, that one's, so that challengers meet the app they would replace. */
function ofApp<Item extends { app: string }>(items: Item[], app: string): Item[] {
  const own = items.filter((item) => item.app === app);
  return own.length > 0 || new Set(items.map((item) => item.app)).size > 1 ? own : items;
}

/** A baseline for each app, or none where the file has none. */
export async function baselinesInFile(
  path: string,
  { suite, apps, tags }: Wanted,
): Promise<(Baseline | undefined)[]> {
  const entries = (await readBaselineFile(path)).filter(
    ({ project, dataset }) => project === suite.project && dataset === suite.dataset,
  );
  const file = shownPath(path);
  return apps.map((app, index) => {
    const fitting = ofStage<BaselineEntry>(ofApp(entries, app), (entry) => entry.tags, tags);
    // Entries of a suite that share a name are matched in order.
    const entry = fitting[apps.slice(0, index).filter((other) => other === app).length] ?? fitting.at(-1);
    const whose = entry?.app === app ? "" : `${entry?.app} in `;
    const titleFor = (run: Run): string => `${versionLabel(run)} against ${whose}${file}`;
    return entry && { snapshot: entry, against: { file }, titleFor };
  });
}

async function fromFile(path: string, wanted: Wanted): Promise<Baseline[]> {
  const remedy = `To write it, run with --save-baseline ${shellWord(shownPath(path))}, and commit the file.`;
  if (!existsSync(path)) throw new UserError(`There is no baseline ${shownPath(path)}. ${remedy}`);
  return (await baselinesInFile(path, wanted)).map((baseline, index) => {
    if (baseline) return baseline;
    const what = `${wanted.apps[index]} on ${wanted.suite.dataset} ${stageOf(wanted.tags)}`;
    throw new UserError(`${shownPath(path)} has no run of ${what}. ${remedy}`);
  });
}

/**
 * The newest run from before the label was set, or else the first one since. A later run never takes its place,
 * as code or a model may change behind one version, and a second try would then pass against the first.
 */
async function runOfLabel(
  db: Reader,
  projectId: number,
  label: StoredLabel,
  wanted: WantedRuns,
): Promise<StoredRun> {
  const { runs } = runTables(db);
  const { tags } = wanted;
  const dataset = await findDataset(db, projectId, wanted.dataset);
  const isFinished = and(eq(runs.appVersionId, label.appVersionId), eq(runs.status, "finished"));
  const all = dataset
    ? await db
        .select()
        .from(runs)
        // A re-scoring may be a mere try at a judge's wording.
        .where(and(isFinished, eq(runs.datasetId, dataset.id), isNull(runs.rescoredFrom)))
        .orderBy(desc(runs.number))
    : [];
  const fitting = (some: StoredRun[]): StoredRun[] => ofStage(some, (run) => run.settings.tags ?? [], tags);
  const movedAt = new Date(label.movedAt);
  const run = fitting(all.filter(({ createdAt }) => createdAt <= movedAt))[0] ?? fitting(all).at(-1);
  if (run) return run;
  throw new UserError(
    `${label.label} points at ${versionLabel(label)}, which has no finished run on ${wanted.dataset} ` +
      `${stageOf(tags)}. Run that version with --no-baseline first, or move the label.`,
  );
}

async function runsOfLabel(place: Place, name: string, wanted: WantedRuns): Promise<string[]> {
  const { db } = place;
  const project = await findProject(db, place.project);
  const labels = (project ? await listLabels(db, project.id) : []).filter(({ label }) => label === name);
  const ids: string[] = [];
  for (const app of wanted.apps) {
    const [label] = ofApp(labels, app);
    if (!project || !label) {
      throw new UserError(
        `${app} has no label "${name}" to use as the baseline. Run with --no-baseline, and then: ` +
          `thumbwheel label set ${shellWord(`${app}@VERSION`)} ${shellWord(name)}\n` +
          "Where the database is new for every job, use a file: --save-baseline baseline.json",
      );
    }
    ids.push((await runOfLabel(db, project.id, label, wanted)).id);
  }
  return ids;
}

/** The id of a run for each of the apps. */
export const findBaselineRuns = operation(
  "read",
  "find-baseline-runs",
  async (place, { source, ...wanted }: WantedRuns & { source: { run: string } | { label: string } }) => {
    if ("label" in source) return runsOfLabel(place, source.label, wanted);
    const run = await getRun(
      place.db,
      (await findProject(place.db, place.project))?.id ?? NO_PROJECT,
      source.run,
    );
    if (run.status !== "finished")
      throw new UserError(`Run ${run.number} has not finished, so it is no baseline.`);
    return wanted.apps.map(() => run.id);
  },
);

/** A baseline for each of the apps. It is found before they run, so that a missing one costs nothing. */
export async function findBaselines(
  store: Store,
  source: BaselineSource,
  wanted: Wanted,
): Promise<Baseline[]> {
  if ("file" in source) return fromFile(source.file, wanted);
  const { suite, apps, tags } = wanted;
  const ids = await store.call(findBaselineRuns, { source, dataset: suite.dataset, apps, tags });
  const label = "label" in source ? source.label : undefined;
  const baselines = new Map([...new Set(ids)].map((id) => [id, baselineOfRun(store, id, label)]));
  return Promise.all(ids.flatMap((id) => baselines.get(id) ?? []));
}
