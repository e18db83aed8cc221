import { expect, test } from "vitest";
import { agreementOf, correctedRate } from "../../shared/statistics/agreement.ts";
import { seededRandom } from "../support/random.ts";

const near = (value) => expect.closeTo(value, 4);

test("rates, kappa and the corrected rate match worked values", () => {
  const confusion = { tp: 46, fn: 4, fp: 6, tn: 44 };
  expect(agreementOf(confusion)).toMatchObject({ tpr: 0.92, tnr: 0.88, kappa: near(0.8) });
  expect(correctedRate(confusion, 0.8, 500)).toEqual({
    passRate: near(0.85),
    interval: [near(0.7686), near(0.9728)],
  });
  expect(agreementOf({ tp: 17, fn: 3, fp: 0, tn: 5 })).toMatchObject({
    tprInterval: [near(0.6396), near(0.9476)],
    tnrInterval: [near(0.5655), 1],
  });
  expect(agreementOf({ tp: 109, fn: 97, fp: 152, tn: 61 }).kappa).toEqual(near(-0.1837));
});

test("a figure that cannot be given is null, and one that can stays within its bounds", () => {
  expect(agreementOf({ tp: 9, fn: 0, fp: 0, tn: 0 })).toMatchObject({ tpr: 1, tnr: null, kappa: null });
  expect(agreementOf({ tp: 95, fn: 0, fp: 5, tn: 0 })).toMatchObject({ tnr: 0, kappa: 0 });
  for (const [tp, fn, fp, tn] of [
    [9, 1, 0, 0],
    [0, 0, 1, 9],
    [7, 3, 7, 3],
    [2, 8, 8, 2],
  ])
    expect(correctedRate({ tp, fn, fp, tn }, 0.5, 100)).toBeNull();
  expect(correctedRate({ tp: 9, fn: 1, fp: 1, tn: 9 }, Number.NaN, 0)).toBeNull();
  expect(correctedRate({ tp: 9, fn: 1, fp: 1, tn: 9 }, 1, 100)).toMatchObject({
    passRate: 1,
    interval: [expect.any(Number), 1],
  });
  expect(correctedRate({ tp: 1, fn: 0, fp: 18, tn: 2 }, 0.95, 100).interval).toEqual([0, 1]);
});

test.each([
  { truth: 0.85, tpr: 0.92, tnr: 0.88, reviews: 50, answers: 500 },
  { truth: 0.85, tpr: 0.92, tnr: 0.88, reviews: 50, answers: 50 },
  { truth: 0.5, tpr: 0.9, tnr: 0.7, reviews: 100, answers: 1000 },
  { truth: 0.3, tpr: 0.8, tnr: 0.9, reviews: 20, answers: 200 },
])(
  "the corrected interval covers $truth about 95% of the time, on $reviews reviews of each verdict and $answers answers",
  (world) => {
    const { truth, tpr, tnr, reviews, answers } = world;
    const random = seededRandom(JSON.stringify(world));
    const draw = (size, chance) => Array.from({ length: size }).filter(() => random() < chance).length;
    const trials = 2000;
    let covered = 0;
    for (let trial = 0; trial < trials; trial++) {
      const [tp, tn] = [draw(reviews, tpr), draw(reviews, tnr)];
      const passed = draw(answers, truth * tpr + (1 - truth) * (1 - tnr));
      const corrected = correctedRate(
        { tp, fn: reviews - tp, fp: reviews - tn, tn },
        passed / answers,
        answers,
      );
      if (corrected && corrected.interval[0] <= truth && truth <= corrected.interval[1]) covered++;
    }
    expect(covered / trials).toBeGreaterThan(0.935);
    expect(covered / trials).toBeLessThan(0.98);
  },
);
