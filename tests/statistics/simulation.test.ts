import { expect, test } from "vitest";
import { verdictsOn } from "../../server/analysis/comparison/verdict.ts";
import { rateOf } from "../../shared/statistics/rate.ts";
import { seededRandom } from "../support/random.ts";

const TRIALS = 2000;

/** The share of seeded trials in which `happens` is true. It gets a way to run one case, and the generator. */
function shareOf(seed, happens) {
  const random = seededRandom(seed);
  const outcome = (chance, repeats = 1) => {
    let passed = 0;
    for (let repeat = 0; repeat < repeats; repeat++) passed += Number(random() < chance);
    return { passed, scored: repeats, errors: 0 };
  };
  let count = 0;
  for (let trial = 0; trial < TRIALS; trial++) count += Number(happens(outcome, random));
  return count / TRIALS;
}

const times = (length, make) => Array.from({ length }, make);
const covers = ([low, high], truth) => low <= truth && truth <= high;

test.each([1, 4])(
  "a pass rate's interval covers the truth about 19 times in 20, with %i repeats",
  (repeats) => {
    // Each case has a chance of its own, so its repeats are alike. The mean of the chances is 2/3.
    const coverage = shareOf("rate", (outcome, random) => {
      const tallies = times(60, () => ({ cases: 1, ...outcome(Math.sqrt(random()), repeats) }));
      return covers(rateOf(tallies).interval, 2 / 3);
    });
    expect(coverage).toBeGreaterThan(0.93);
    expect(coverage).toBeLessThan(0.97);
  },
);

test.each([1, 4])(
  "a difference's interval covers the truth about 19 times in 20, with %i repeats",
  (repeats) => {
    const coverage = shareOf("difference", (outcome, random) => {
      const pairs = times(100, () => {
        const chance = 0.5 + 0.4 * random();
        return { base: outcome(chance, repeats), next: outcome(chance + 0.1, repeats), cases: 1 };
      });
      return covers(verdictsOn([pairs])[0].interval, 0.1);
    });
    expect(coverage).toBeGreaterThan(0.93);
    expect(coverage).toBeLessThan(0.97);
  },
);

test.each([
  [0.98, 1],
  [0.7, 1],
  [0.98, 3],
  [0.7, 3],
])(
  "an unchanged app that passes %f of the time is seldom called worse, with %i repeats",
  (chance, repeats) => {
    const alarms = shareOf("unchanged", (outcome) => {
      const pairs = times(100, () => ({
        base: outcome(chance, repeats),
        next: outcome(chance, repeats),
        cases: 1,
      }));
      return verdictsOn([pairs])[0].verdict === "worse";
    });
    expect(alarms).toBeLessThanOrEqual(0.05);
  },
);

test("a drop from 90% to 75% on 200 cases is caught at least 90% of the time", () => {
  const caught = shareOf(
    "drop",
    (outcome) =>
      verdictsOn([times(200, () => ({ base: outcome(0.9), next: outcome(0.75), cases: 1 }))])[0].verdict ===
      "worse",
  );
  expect(caught).toBeGreaterThanOrEqual(0.9);
});
