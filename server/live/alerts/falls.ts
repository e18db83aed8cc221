import type { Fall, Stretch } from "../../../shared/live/live.ts";
import type { Held } from "./conversations.ts";

// A change-point test: the generalised likelihood ratio of "one rate throughout" against "two rates", at the
// best place to cut. docs/live-checks.md has its measured false alarms and power.

const BLOCK = 10;
const MOST_BLOCKS = 200;
/** One look at 5% would need 1.92. This allows for every place to cut, and for looking again after each block. */
const THRESHOLD = 13;
/** A streak that fills several blocks leaves neighbours alike, so wider stretches are compared too. */
const WIDTHS = [1, 3];
const RECOVERY_BLOCKS = 10;

interface Block {
  passed: number;
  /** How many of its verdicts differ from the one before. */
  turns: number;
}

/** What a live check remembers of its verdicts. */
export interface Watch {
  /** The blocks since the rate last changed, oldest first. */
  blocks: Block[];
  filling: Block & { total: number };
  /** Null until the first verdict is counted. */
  last: boolean | null;
  held: Held[];
  fall: Fall | null;
}

export function newWatch(): Watch {
  return { blocks: [], filling: { passed: 0, turns: 0, total: 0 }, last: null, held: [], fall: null };
}

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
const rateOf = ({ passed, total }: Stretch): number => passed / total;

const N_LOG_N = Float64Array.from({ length: MOST_BLOCKS * BLOCK + 1 }, (_, n) => n && n * Math.log(n));

function logLikelihood(passed: number, total: number): number {
  return (N_LOG_N[passed] ?? 0) + (N_LOG_N[total - passed] ?? 0) - (N_LOG_N[total] ?? 0);
}

/**
 * How much more neighbouring stretches of `width` blocks differ than independent verdicts would, as when one
 * user keeps failing. Those around the cut are left out, as they differ for the reason that is being tested.
 */
function dispersionOf(blocks: number[], cut: number, width: number): number {
  const both = 2 * width * BLOCK;
  let [seen, expected] = [0, 0];
  for (let place = width; place + width <= blocks.length; place++) {
    if (Math.abs(place - cut) <= width) continue;
    const [one, other] = [sum(blocks.slice(place - width, place)), sum(blocks.slice(place, place + width))];
    seen += (one - other) ** 2;
    expected += ((one + other) * (both - one - other)) / (both - 1);
  }
  return seen > expected ? seen / expected : 1;
}

/** The same for runs of like verdicts: (1 + r) / (1 - r), where r is the correlation of each with the next. */
function streakinessOf(turns: number, { before, after }: Fall): number {
  const expected = sum([before, after].map((side) => 2 * side.passed * (1 - rateOf(side))));
  return Math.max(1, (2 * expected) / turns - 1);
}

function changeIn(all: Block[]): Fall | undefined {
  const blocks = all.map(({ passed }) => passed);
  const [passed, total] = [sum(blocks), blocks.length * BLOCK];
  const asOne = logLikelihood(passed, total);
  let best = { ratio: 0, cut: 0, early: 0 };
  for (let cut = 1, early = 0; cut < blocks.length; cut++) {
    early += blocks[cut - 1] ?? 0;
    const size = cut * BLOCK;
    const ratio = logLikelihood(early, size) + logLikelihood(passed - early, total - size) - asOne;
    if (ratio > best.ratio) best = { ratio, cut, early };
  }
  const { ratio, cut, early } = best;
  if (ratio < THRESHOLD) return undefined;
  const size = cut * BLOCK;
  const change = {
    before: { passed: early, total: size },
    after: { passed: passed - early, total: total - size },
  };
  const inflations = [
    streakinessOf(sum(all.map(({ turns }) => turns)), change),
    ...WIDTHS.map((width) => dispersionOf(blocks, cut, width)),
  ];
  return ratio < THRESHOLD * Math.max(...inflations) ? undefined : change;
}

function hasRecovered({ before, after }: Fall, blocks: Block[]): boolean {
  const lately = sum(blocks.slice(-RECOVERY_BLOCKS).map(({ passed }) => passed)) / (RECOVERY_BLOCKS * BLOCK);
  return blocks.length >= RECOVERY_BLOCKS && lately >= (2 * rateOf(before) + rateOf(after)) / 3;
}

/** Adds a verdict to `watch`, and gives the fall that it reveals, if any. */
export function observe(watch: Watch, passed: boolean): Fall | undefined {
  watch.filling.passed += Number(passed);
  watch.filling.turns += Number(passed !== watch.last);
  watch.last = passed;
  if (++watch.filling.total < BLOCK) return undefined;
  watch.blocks = [...watch.blocks, { passed: watch.filling.passed, turns: watch.filling.turns }].slice(
    -MOST_BLOCKS,
  );
  watch.filling = { passed: 0, turns: 0, total: 0 };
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
