import { eq } from "drizzle-orm";
import { messageOf } from "../../../shared/errors.ts";
import { Slots } from "../../base/slots.ts";
import { causeOf, isOutage } from "../../db/outage.ts";
import type { Db } from "../../db/types.ts";
import type { Turn } from "../../jobs/types.ts";
import type { Operator } from "../../operator/operator.ts";
import { execute } from "../runner.ts";
import type { RunStore } from "../store.ts";
import { runTables, type StoredRun } from "../tables.ts";
import { chunkStore } from "./chunk-store.ts";
import { NoLongerRunning, stopRun } from "./chunks.ts";
import { DatabaseAway, type Prepared, prepareRun } from "./prepare.ts";
import { settingsOf } from "./settings.ts";
import type { Chunk } from "./tables.ts";

/** What the chunks of one run share on one process. */
interface Share {
  prepared: Promise<Prepared>;
  /** A fault that one chunk meets ends the others before they make another call. */
  ending: AbortController;
  chunks: number;
  forgetting?: NodeJS.Timeout;
}

/** What all runs share on one process. */
interface Bench {
  calls: Slots;
  /** Held by the chunk whose cases are being started. */
  feeder: Slots;
  shares: Map<string, Share>;
}

const SHARE_KEPT_MS = 30_000;
const WATCH_MS = 500;

const benches = new WeakMap<Operator, Bench>();

function benchOf(operator: Operator): Bench {
  const bench = benches.get(operator) ?? {
    calls: new Slots(operator.concurrency),
    feeder: new Slots(1),
    shares: new Map(),
  };
  benches.set(operator, bench);
  return bench;
}

/** One chunk is started while just one more waits, so that no call is idle and no worker hoards what others could do. */
function inTurn(store: RunStore, feeder: Slots, makeRoom: () => void): RunStore {
  return {
    ...store,
    async *pending(run) {
      const cases = store.pending(run)[Symbol.asyncIterator]();
      let next = await cases.next();
      await feeder.take();
      try {
        makeRoom();
        for (; !next.done; next = await cases.next()) yield next.value;
      } finally {
        feeder.giveBack();
      }
    },
  };
}

/** Ends the calls in flight soon after the run is cancelled or stopped, on whichever process that happened. */
function watchForEnd(db: Db, runId: string, ending: AbortController): NodeJS.Timeout {
  const { runs } = runTables(db);
  return setInterval(async () => {
    const rows = await db
      .select({ status: runs.status })
      .from(runs)
      .where(eq(runs.id, runId))
      .catch(() => undefined);
    if (rows && rows[0]?.status !== "running") ending.abort(new NoLongerRunning());
  }, WATCH_MS);
}

/** Executes a chunk. A fault that will pass leaves it for another turn, and any other stops the run. */
export async function workOn(run: StoredRun, chunk: Chunk, turn: Turn): Promise<void> {
  const { db, operator, signal } = turn;
  const { calls, feeder, shares } = benchOf(operator);
  const share = shares.get(run.id) ?? {
    prepared: prepareRun(turn, run),
    ending: new AbortController(),
    chunks: 0,
  };
  const forget = (): void => void (shares.get(run.id) === share && shares.delete(run.id));
  shares.set(run.id, share);
  clearTimeout(share.forgetting);
  share.chunks++;
  const watch = watchForEnd(db, run.id, share.ending);
  let prepared: Prepared | undefined;
  try {
    prepared = await share.prepared;
    const plain = chunkStore(db, run, chunk, signal);
    // A run with a concurrency of its own starts its cases slowly, and must not hold up the others.
    const isLimited = settingsOf(run).concurrency !== undefined;
    if (isLimited) turn.makeRoom();
    const store = isLimited ? plain : inTurn(plain, feeder, turn.makeRoom);
    const { stoppedBy } = await execute({ ...prepared, calls, signal, store, failure: share.ending });
    await prepared.cache?.flush();
    if (stoppedBy) throw stoppedBy;
  } catch (error) {
    share.ending.abort(error);
    const isOver = error instanceof NoLongerRunning;
    const willPass = signal.aborted || error instanceof DatabaseAway || isOutage(error);
    const reason = (prepared ?? operator).environment.mask(messageOf(causeOf(error)));
    // A run that is being stopped keeps its ended share, or a chunk claimed meanwhile would call again.
    if (isOver || willPass) forget();
    else await db.tx((tx) => stopRun(tx, run.id, reason));
  } finally {
    clearInterval(watch);
    if (--share.chunks === 0) share.forgetting = setTimeout(forget, SHARE_KEPT_MS).unref();
  }
}
