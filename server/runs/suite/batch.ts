import type { Case } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import { knowledgeSeenBy } from "../../apps/knowledge.ts";
import { claimOf, type DatasetOutline } from "../../datasets/operations.ts";
import type { CaseSource } from "../../datasets/reading/types.ts";
import type { Store } from "../../projects/store.ts";
import type { Candidate, CompiledSuite } from "../../suites/compile.ts";
import type { Suite } from "../../suites/suite-file.ts";
import type { Lane } from "../runner.ts";
import type { StoredRun } from "../tables.ts";
import { type Start, type Started, type StartedApp, startRuns } from "./start.ts";

/** The runs of a suite's apps, which go side by side. */
export interface Batch extends Started {
  /** A finished run of a resumed batch has none if its app has changed. */
  lanes: Lane[];
  /** Of a resumed batch, so far. */
  cost?: number;
}

/** The same cases, which are refused as they are read if an app cannot be scored with their own checks. */
function withOwnChecksTried(source: CaseSource, { candidates }: CompiledSuite, isHeld: boolean): CaseSource {
  async function tryChecks(batch: Case[]): Promise<void> {
    for (const item of batch) {
      for (const candidate of candidates) {
        if (item.checks.length > 0) await candidate.checksOfCase(item, item.checks, ["checks"]);
        for (const [index, { checks }] of item.turns.entries()) {
          if (checks) await candidate.checksOfCase(item, checks, ["turns", index, "checks"]);
        }
      }
    }
  }
  async function* batches(): AsyncGenerator<Case[]> {
    for await (const batch of source.batches()) {
      await tryChecks(batch).catch((error: unknown) => {
        if (!isHeld || !(error instanceof UserError)) throw error;
        const hint = `That is the case as ${source.name} has it. If it has been mended in the dashboard, "thumbwheel pull" brings that into the file.`;
        throw new UserError(`${error.message}\n${hint}`);
      });
      yield batch;
    }
  }
  return { ...source, batches };
}

export function checksToStore({ checks }: Pick<Candidate, "checks">): StartedApp["checks"] {
  return checks.map(({ definition, basis }) => ({ definition, basis }));
}

interface NewBatch extends Pick<Start, "prefer" | "settings" | "runner" | "replayed" | "commit" | "models"> {
  compiled: CompiledSuite;
  held: DatasetOutline | undefined;
}

export async function startBatch(store: Store, suite: Suite, batch: NewBatch): Promise<Batch> {
  const { compiled, held, ...given } = batch;
  const { path, cases, dataset } = suite;
  const { gate, checks, timeout, retries } = suite.definition;
  const started = await store.call(startRuns, {
    ...given,
    dataset,
    source: cases && withOwnChecksTried(cases.source, compiled, held !== undefined),
    claim: claimOf(store, path, cases?.file ?? path, held),
    names: { gate, checks },
    calls: { timeout, retries },
    apps: compiled.candidates.map(({ app, checks }) => ({
      name: app.name,
      definition: app.definition,
      checks: checksToStore({ checks }),
      knowledge: app.knowledge?.map(({ toSave }) => toSave) ?? [],
      knowledgeSeen: knowledgeSeenBy(app),
    })),
  });
  if (started.slip) throw suite.locate(started.slip);
  const lanes = compiled.candidates.map((candidate, index) => ({
    candidate,
    run: started.runs[index] as StoredRun,
  }));
  return { ...started, lanes };
}
