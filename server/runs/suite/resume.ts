import { and, eq, ne } from "drizzle-orm";
import { UserError } from "../../../shared/errors.ts";
import { canonicalJson } from "../../../shared/values.ts";
import { keepToKnowledge } from "../../apps/knowledge.ts";
import { hashOf } from "../../base/identity.ts";
import { shownPath } from "../../base/paths.ts";
import { hashOfCheck } from "../../checks/store.ts";
import { storedPath } from "../../datasets/operations.ts";
import { findProject } from "../../projects/projects.ts";
import { operation, projectIdAt, type Store } from "../../projects/store.ts";
import type { CompiledSuite } from "../../suites/compile.ts";
import type { Suite } from "../../suites/suite-file.ts";
import { costOfRuns } from "../budget.ts";
import { reviveRun, withoutRunner } from "../operations.ts";
import type { Lane } from "../runner.ts";
import { lastUnfinishedBatch, versionOf } from "../runs.ts";
import { runTables, type StoredRun } from "../tables.ts";

interface Unfinished {
  run: StoredRun;
  version: { name: string; hash: string };
}

export const findUnfinished = operation(
  "read",
  "find-unfinished",
  async ({ db, project }, suite: { path: string; dataset: string }) => {
    const found = await findProject(db, project);
    const batch: Unfinished[] = [];
    for (const run of found ? await lastUnfinishedBatch(db, found.id, suite) : []) {
      const { app: name, hash } = await versionOf(db, run);
      batch.push({ run: withoutRunner(run), version: { name, hash } });
    }
    return batch;
  },
  { revive: (batch) => batch.map((sent) => ({ ...sent, run: reviveRun(sent.run) })) },
);

/** Gives what the batch's runs have cost so far. */
export const takeOverRuns = operation(
  "write",
  "take-over-runs",
  async (place, { batchId, path, runner }: { batchId: string; path: string; runner: string }) => {
    const { runs } = runTables(place.db);
    const projectId = await projectIdAt(place);
    const isOfBatch = and(eq(runs.projectId, projectId), eq(runs.batchId, batchId), eq(runs.suiteFile, path));
    return place.db.tx(async (tx) => {
      await tx
        .update(runs)
        .set({ runner, status: "running", stopReason: null, heartbeatAt: new Date() })
        .where(and(isOfBatch, ne(runs.status, "finished")));
      const taken = await tx.select({ id: runs.id }).from(runs).where(isOfBatch);
      return costOfRuns(
        tx,
        taken.map(({ id }) => id),
      );
    });
  },
);

export function unfinishedRunsOf(store: Store, { path, dataset }: Suite): Promise<Unfinished[]> {
  return store.call(findUnfinished, { path: storedPath(store, path), dataset });
}

interface Resumption {
  compiled: CompiledSuite;
  tags: string[];
  replay: boolean;
  /** As a run stores it, without any password. */
  baseUrl: string | undefined;
  runner: string;
}

/** Takes over the suite's last unfinished runs. They go on with the cases and repeats that they began with. */
export async function resumeBatch(
  store: Store,
  suite: Suite,
  { compiled, tags, replay, baseUrl, runner }: Resumption,
): Promise<{ runs: StoredRun[]; lanes: Lane[]; cost: number }> {
  const batch = await unfinishedRunsOf(store, suite);
  const [first] = batch;
  if (!first)
    throw new UserError(`${shownPath(suite.path)} has no unfinished run to resume. Run it without --resume.`);
  const refuse = (what: string, run: StoredRun): UserError =>
    new UserError(
      `${what} since run ${run.number} began, so its results would not belong together. ` +
        "Undo the change and pass the same flags, or run without --resume: cached replies are not paid for again.",
    );

  const lanes: Lane[] = [];
  for (const { run, version } of batch) {
    if (canonicalJson(run.settings.tags ?? []) !== canonicalJson(tags))
      throw refuse("--tag has changed", run);
    if (run.replayed !== replay) throw refuse("--replay has changed", run);
    if (run.models?.baseUrl !== baseUrl) throw refuse("--base-url has changed", run);
    const candidate = compiled.candidates.find(
      ({ app }) => app.name === version.name && hashOf(app.definition) === version.hash,
    );
    if (!candidate && run.status === "finished") continue;
    if (!candidate) throw refuse(`The app "${version.name}" has changed or been left out`, run);
    if (canonicalJson(run.checks.map(hashOfCheck)) !== canonicalJson(candidate.checks.map(hashOfCheck)))
      throw refuse("The checks have changed", run);
    await keepToKnowledge(candidate.app, run.knowledge);
    lanes.push({ run, candidate });
  }
  const path = storedPath(store, suite.path);
  const cost = await store.call(takeOverRuns, { batchId: first.run.batchId, path, runner });
  return { runs: batch.map(({ run }) => run), lanes, cost };
}
