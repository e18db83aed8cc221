import { expect, test } from "vitest";
import { casesNeeded, holm, mcNemar, pairedTest, tangoInterval } from "../../shared/statistics/paired.ts";
import { rateOf, wilsonInterval } from "../../shared/statistics/rate.ts";
import { reliabilityOf } from "../../shared/statistics/reliability.ts";

const closeTo = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

test.each([
  [17, 20, [0.6396, 0.9476]],
  [5, 5, [0.5655, 1]],
  [0, 20, [0, 0.1611]],
  [150, 200, [0.6857, 0.8049]],
])("Wilson's interval for %i of %i", (passed, size, interval) => {
  expect(wilsonInterval(passed / size, size)).toEqual(closeTo(interval));
});

test.each([
  [5, 0, 0.0625],
  [6, 0, 0.03125],
  [8, 2, 0.1094],
  [10, 2, 0.0386],
  [0, 0, 1],
])("McNemar's test on %i regressions and %i fixes", (regressed, fixed, pValue) => {
  expect(mcNemar(regressed, fixed)).toBeCloseTo(pValue, 4);
});

test("Tango's interval mirrors when the runs swap, and has a width when nothing changed", () => {
  const [low, high] = tangoInterval(1, 4, 30);
  expect([low, high]).toEqual(closeTo([-0.06, 0.26], 1));
  expect(tangoInterval(4, 1, 30)).toEqual(closeTo([-high, -low], 9));
  // With no discordant pair it reduces to z² / (n + z²).
  expect(tangoInterval(0, 0, 20)).toEqual(closeTo([-0.1611, 0.1611]));
});

test("the paired t test gives the figures of Student's sleep data", () => {
  const tenths = [1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4].map((hours) => hours / 10);
  expect(
    pairedTest(
      tenths.map((value) => ({ value, cases: 1 })),
      { isPassOrFail: false },
    ),
  ).toMatchObject({
    pValue: expect.closeTo(0.002833, 6),
    interval: closeTo([0.0700114, 0.2459886], 6),
  });
});

test("cases that all move alike are not taken for certainty", () => {
  expect(pairedTest([{ value: 0.5, cases: 2 }], { isPassOrFail: false }).pValue).toBeCloseTo(0.5, 9);
});

test("Holm's correction keeps the order of the p-values", () => {
  expect(holm([0.04, 0.01, 0.03, 0.5])).toEqual(closeTo([0.09, 0.04, 0.09, 0.5], 9));
});

test("a variance of 1/9 and a difference of 0.03 need 969 cases", () => {
  expect(casesNeeded({ spread: 1 / 3, difference: 0.03 })).toBe(969);
});

test("three passes of five give pass^3 = 0.1", () => {
  expect(reliabilityOf([{ cases: 1, passed: 3, scored: 5 }], 5)[2]).toEqual({
    k: 3,
    all: expect.closeTo(0.1, 9),
    any: 1,
  });
});

test("repeats that agree within each case widen a rate's interval", () => {
  const tallies = [14, 12, 10, 4, 10].map((cases, passed) => ({ cases, passed, scored: 4 }));
  expect(rateOf(tallies).interval).toEqual(closeTo(wilsonInterval(0.42, (0.42 * 0.58) / 0.0522 ** 2), 3));
});
