import { UserError } from "../../../shared/errors.ts";
import { gathered, inHalves } from "../../base/batches.ts";
import { contentsFrom } from "../../datasets/attachments/for-runs.ts";
import { attachmentBytes, revisionsIn } from "../../datasets/operations.ts";
import type { Store } from "../../projects/store.ts";
import type { PendingCase, RunStore } from "../store.ts";
import type { StoredRun } from "../tables.ts";
import { beatRuns, endRun, listPending, type SentResult, saveResults } from "./operations.ts";

/** Keeps a run on a server, while this process executes it. */
export function remoteRunStore(store: Store, runner: string): RunStore {
  async function* casesOf(
    run: StoredRun,
    isWanted: (repeats: number[]) => boolean,
  ): AsyncGenerator<PendingCase> {
    const { revisions, repeats } = await store.call(listPending, { run: run.id });
    const places = new Map<number, Pick<PendingCase, "position" | "repeats">>();
    for (const [index, revision] of revisions.entries()) {
      const left = repeats[index] ?? [];
      if (isWanted(left)) places.set(revision, { position: index + 1, repeats: left });
    }
    for await (const batch of revisionsIn(store, [...places.keys()]))
      for (const item of batch) yield { position: 0, repeats: [], ...item, ...places.get(item.revision) };
  }

  function send(results: SentResult[]): Promise<void> {
    return store.call(saveResults, { runner, results }).catch((error: unknown) => {
      if (!(error instanceof UserError && error.code === "too_large")) throw error;
      const message = `The result of case "${results[0]?.result.caseId}" cannot be stored. ${error.message}`;
      throw new UserError(message, error.code);
    });
  }

  const save = gathered((results: SentResult[]) => inHalves(results, send));
  let beating: Promise<void> | undefined;
  return {
    attachments: contentsFrom(attachmentBytes(store)),
    cases: (run) => casesOf(run, () => true),
    pending: (run) => casesOf(run, (repeats) => repeats.length > 0),
    async save({ result, log: { input, variables, output, error, steps, scores } }) {
      await save({ result, log: { input, variables, output, error, steps, scores } });
    },
    beat(runs) {
      // One at a time, so that they do not pile up while the server is away.
      beating ??= store.call(beatRuns, { runner, runs }).finally(() => {
        beating = undefined;
      });
      return beating;
    },
    end: (run, stopReason) => store.call(endRun, { run: run.id, runner, stopReason }),
  };
}
