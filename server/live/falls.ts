import type { Fall, Stretch } from "../../shared/live.ts";

// A change-point test: the generalised likelihood ratio of "one rate throughout" against "two rates", at the
// best place to cut. docs/live-checks.md has its measured false alarms and power.

const BLOCK = 10;
const MOST_BLOCKS = 200;
/** One look at 5% would need 1.92. This allows for every place to cut, and for looking again after each block. */
const THRESHOLD = 11;
const RECOVERY_BLOCKS = 10;

/** What a live check remembers of its verdicts. */
export interface Watch {
  /** How many passed in each block since the rate last changed, oldest first. */
  blocks: number[];
  filling: Stretch;
  fall: Fall | null;
}

export function newWatch(): Watch {
  return { blocks: [], filling: { passed: 0, total: 0 }, fall: null };
}

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
const rateOf = ({ passed, total }: Stretch): number => passed / total;

function logLikelihood(passed: number, total: number): number {
  if (passed === 0 || passed === total) return 0;
  return passed * Math.log(passed / total) + (total - passed) * Math.log(1 - passed / total);
}

function changeIn(blocks: number[]): Fall | undefined {
  const [passed, total] = [sum(blocks), blocks.length * BLOCK];
  let best = logLikelihood(passed, total) + THRESHOLD;
  let change: Fall | undefined;
  let early = 0;
  for (let cut = 1; cut < blocks.length; cut++) {
    early += blocks[cut - 1] ?? 0;
    const size = cut * BLOCK;
    const fit = logLikelihood(early, size) + logLikelihood(passed - early, total - size);
    if (fit <= best) continue;
    best = fit;
    change = {
      before: { passed: early, total: size },
      after: { passed: passed - early, total: total - size },
    };
  }
  return change;
}

function hasRecovered({ before, after }: Fall, blocks: number[]): boolean {
  const lately = sum(blocks.slice(-RECOVERY_BLOCKS)) / (RECOVERY_BLOCKS * BLOCK);
  return blocks.length >= RECOVERY_BLOCKS && lately >= (2 * rateOf(before) + rateOf(after)) / 3;
}

/** Adds a verdict to `watch`, and gives the fall that it reveals, if any. */
export function observe(watch: Watch, passed: boolean): Fall | undefined {
  watch.filling.passed += Number(passed);
  if (++watch.filling.total < BLOCK) return undefined;
  watch.blocks = [...watch.blocks, watch.filling.passed].slice(-MOST_BLOCKS);
  watch.filling = { passed: 0, total: 0 };
  if (watch.fall && hasRecovered(watch.fall, watch.blocks)) watch.fall = null;

  const change = changeIn(watch.blocks);
  if (!change) return undefined;
  if (rateOf(change.after) > rateOf(change.before)) {
    watch.blocks = watch.blocks.slice(change.before.total / BLOCK);
    return undefined;
  }
  // The lower rate is learned afresh, so that only a further fall is reported.
  watch.blocks = [];
  watch.fall = change;
  return change;
}
