import { expect, test } from "vitest";
import { verdictsToCount } from "../../server/live/alerts/conversations.ts";
import { newWatch, observe } from "../../server/live/alerts/falls.ts";
import { seededRandom } from "../support/random.ts";

// With THUMBWHEEL_FULL_SIMULATION=1 these print the figures in docs/live-checks.md.
const isFull = Boolean(process.env.THUMBWHEEL_FULL_SIMULATION);
const STREAMS = isFull ? 1000 : 40;
const options = { timeout: 600_000 };

/** For each stream, the places of its alarms. A stretch is a rate and its length, and `alike` the mean length of a streak. */
function simulate(stretches, { alike = 1 } = {}) {
  const random = seededRandom(JSON.stringify([stretches, alike]));
  return Array.from({ length: STREAMS }, () => {
    const watch = newWatch();
    const alarms = [];
    let [place, passed] = [0, true];
    for (const [rate, length] of stretches) {
      for (const end = place + length; place < end; place++) {
        if (alike === 1 || random() < 1 / alike) passed = random() < rate;
        if (observe(watch, passed)) alarms.push(place + 1);
      }
    }
    return { alarms, watch };
  });
}

const shareOf = (streams, holds) => streams.filter(holds).length / streams.length;
const show = (...figures) => isFull && console.log(...figures);

test("a steady rate seldom alarms, however often it is looked at", options, () => {
  for (const rate of isFull ? [0.5, 0.8, 0.95, 0.99] : [0.8]) {
    const share = shareOf(simulate([[rate, 10_000]]), ({ alarms }) => alarms.length > 0);
    show("steady", rate, share);
    expect(share).toBeLessThanOrEqual(isFull ? 0.01 : 0.025);
  }
  for (const [alike, mostAlarms] of [
    [3, 0.2],
    [10, 0.7],
  ]) {
    const streams = simulate([[0.8, 10_000]], { alike });
    const meanAlarms = streams.flatMap(({ alarms }) => alarms).length / STREAMS;
    show(
      "in streaks of",
      alike,
      shareOf(streams, ({ alarms }) => alarms.length > 0),
      { meanAlarms },
    );
    expect(meanAlarms).toBeLessThanOrEqual(mostAlarms);
  }
});

/** Whether each stream alarms. A log comes each second, from one of 20 conversations of 10 logs on average. */
function simulateConversations(verdictOf) {
  const random = seededRandom("conversations");
  return Array.from({ length: isFull ? 200 : 3 }, (_, stream) => {
    const [watch, open] = [newWatch(), []];
    let alarms = 0;
    for (let second = 0; second < 10_000; second++) {
      const [id, lane] = [`${stream} ${second}`, Math.floor(random() * 20)];
      if (!open[lane] || random() < 0.1) open[lane] = { id, isGood: random() < 0.8, turn: 0 };
      const log = { id, conversationId: open[lane].id, createdAt: new Date(1000 * second).toISOString() };
      for (const passed of verdictsToCount(watch.held, log, verdictOf(open[lane], second)))
        if (observe(watch, passed)) alarms++;
      open[lane].turn++;
    }
    return alarms > 0;
  });
}

test("a conversation counts once, whichever of its turns goes wrong", options, () => {
  const steady = simulateConversations(({ isGood }) => isGood);
  const falling = simulateConversations(
    ({ isGood, turn }, second) => isGood && (second < 5000 || turn === 0),
  );
  show("conversations", { steady: shareOf(steady, Boolean), falling: shareOf(falling, Boolean) });
  expect(shareOf(steady, Boolean)).toBeLessThanOrEqual(0.01);
  expect(shareOf(falling, Boolean)).toBeGreaterThanOrEqual(0.99);
});

test("a fall is found, and reported once", options, () => {
  const falls = [
    [0.95, 0.5, 0.95],
    [0.95, 0.8, 0.9],
    ...(isFull
      ? [
          [0.9, 0.8, 0.5],
          [0.95, 0.9, 0.05],
        ]
      : []),
  ];
  for (const [from, to, leastPower] of falls) {
    const streams = simulate([
      [from, 1000],
      [to, 1000],
    ]);
    const delays = streams.map(({ alarms }) => (alarms.find((at) => at > 1000) ?? Infinity) - 1000);
    const power = shareOf(delays, Number.isFinite);
    const twice = shareOf(streams, ({ alarms }) => alarms.length > 1);
    show(from, to, { power, twice, median: delays.sort((a, b) => a - b)[STREAMS / 2] });
    expect(power).toBeGreaterThanOrEqual(leastPower);
    expect(twice).toBeLessThanOrEqual(0.05);
  }
});

test("a rise is no alarm, a recovery ends a fall, and a second fall is reported", options, () => {
  const dip = [
    [0.95, 300],
    [0.4, 300],
    [0.95, 300],
  ];
  const isOver = ({ alarms, watch }) => alarms.length === 1 && watch.fall === null;
  expect(shareOf(simulate(dip), isOver)).toBeGreaterThan(0.9);
  const isOn = ({ alarms, watch }) => alarms.length === 2 && watch.fall !== null;
  expect(shareOf(simulate([...dip, [0.4, 300]]), isOn)).toBeGreaterThan(0.9);
});
