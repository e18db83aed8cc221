import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { ColumnNames } from "../../shared/datasets/case.ts";
import { messageOf } from "../../shared/errors.ts";
import type { RunSettings } from "../../shared/runs/suite.ts";
import type { Environment } from "../base/environment.ts";
import { Slots } from "../base/slots.ts";
import type { ModelClient } from "../models/client.ts";
import type { Candidate } from "../suites/compile.ts";
import { attemptCase } from "./attempt.ts";
import { resultOf } from "./results.ts";
import { HEARTBEAT_MS, type NewResult, type PendingCase, type RunStore } from "./store.ts";
import type { StoredRun } from "./tables.ts";

/** A run, and the app that answers in it. */
export interface Lane {
  run: StoredRun;
  candidate: Candidate;
}

export interface Execution {
  lanes: Lane[];
  store: RunStore;
  models: ModelClient;
  environment: Environment;
  settings: RunSettings;
  /** The places for calls, where other executions share them. */
  calls?: Slots;
  /** Aborted by the first fault that stops the runs, where other executions must stop with them. */
  failure?: AbortController;
  names: ColumnNames;
  recordedColumns: string[];
  /** Aborting stops the runs, so that they can be resumed. Its reason is stored with them. */
  signal: AbortSignal;
  /** Called once a result is committed. */
  onResult?: (result: NewResult) => void;
}

/** Calls that are backing off give up their place. This bounds how many can pile up behind a busy server. */
function mostInFlight(concurrency: number): number {
  return Math.max(8 * concurrency, 64);
}

function isFromCache({ log }: NewResult): boolean {
  const steps = [...(log.steps ?? []), ...log.scores.flatMap(({ steps = [] }) => steps)];
  return steps.length > 0 && steps.every(({ cached }) => cached);
}

/** Runs every lane to its end, side by side. It gives the fault that stopped them early, if one did. */
export async function execute(execution: Execution): Promise<{ stoppedBy?: unknown }> {
  const { lanes, store, models, settings, environment } = execution;
  const failure = execution.failure ?? new AbortController();
  const signal = AbortSignal.any([execution.signal, failure.signal]);
  setMaxListeners(0, signal);
  const fail = (error: unknown): void => failure.abort(error);
  const calls = execution.calls ?? new Slots(settings.concurrency);
  // Cases that set something up would trample on each other, even across apps, unless the suite says otherwise.
  const oneAtATime = new Slots(1);

  async function pause(ms: number): Promise<void> {
    calls.giveBack();
    await sleep(ms, undefined, { signal }).finally(() => calls.take());
  }
  const { attachments } = store;
  const { timeout, retries } = settings;
  const policy = { signal, timeoutMs: timeout * 1000, retries, pause, models, attachments };

  async function runOne(
    { run, candidate }: Lane,
    pending: PendingCase,
    repeat: number,
    leaveEarly: () => void,
  ): Promise<void> {
    signal.throwIfAborted();
    const item = await attachments.withTexts(pending.case);
    const attempt = await attemptCase(candidate, item, execution.names, { repeat, ...policy });
    const result = resultOf(run, pending, repeat, environment.mask(attempt), execution.recordedColumns);
    // The place is held until the result is committed, so a crash loses no more than the calls in flight. What came
    // from the cache is no loss, and many such results can share one commit.
    if (isFromCache(result)) leaveEarly();
    await store.save(result);
    // Before the next call starts, as this may find the budget spent.
    execution.onResult?.(result);
    leaveEarly();
    await store.synced?.();
  }

  async function runLane(lane: Lane): Promise<boolean> {
    const { app } = lane.candidate;
    const own =
      app.setUp && !app.concurrency
        ? oneAtATime
        : new Slots(app.concurrency ?? mostInFlight(settings.concurrency));
    const inFlight = new Set<Promise<void>>();
    let isWhole = true;
    const miss = (error: unknown): void => {
      isWhole = false;
      fail(error);
    };
    try {
      for await (const pending of store.pending(lane.run)) {
        for (const repeat of pending.repeats) {
          signal.throwIfAborted();
          await own.take();
          await calls.take();
          let hasPlace = true;
          const leave = (): void => {
            if (hasPlace) calls.giveBack();
            hasPlace = false;
          };
          const work = runOne(lane, pending, repeat, leave)
            .catch(miss)
            .finally(() => {
              inFlight.delete(work);
              leave();
              own.giveBack();
            });
          inFlight.add(work);
          // Its request leaves before the next is prepared. Sent in a burst, they would come back in one and queue.
          await new Promise(process.nextTick);
        }
      }
    } catch (error) {
      miss(error);
    }
    await Promise.all(inFlight);
    return isWhole;
  }

  const active = new Set(lanes.map(({ run }) => run.id));
  const heartbeat = setInterval(() => store.beat([...active]).catch(fail), HEARTBEAT_MS);
  let stoppedBy: unknown;
  await Promise.all(
    lanes.map(async (lane) => {
      const isWhole = await runLane(lane);
      if (!isWhole) stoppedBy = signal.reason;
      active.delete(lane.run.id);
      await store
        .end(lane.run, isWhole ? undefined : environment.mask(messageOf(signal.reason)))
        .catch((error) => {
          stoppedBy ??= error;
        });
    }),
  );
  clearInterval(heartbeat);
  return { stoppedBy };
}
