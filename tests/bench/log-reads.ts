import assert from "node:assert/strict";
import { closeSync, copyFileSync, createReadStream, fsyncSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "undici";
import { END, LAST_DAY, logAt, seeded } from "./log-data.ts";
import { postLogs } from "./log-ingest.ts";
import { ensureSeeded } from "./log-seed.ts";
import { median } from "./measure.ts";
import { whileServing } from "./serving.ts";

const REPEATS = 5;
const BATCH = 50;

const filtered = (filter) => ["logs", { filter }];
const searched = (q, more) => ["logs", { q, ...more }];

/** What the dashboard waits for. Each list is a page of up to 100. */
const READS = {
  list: [
    ["logs", {}],
    ["logs", { cursor: `${Date.parse("2026-04-01")}_0` }],
    ["log-count", {}],
  ],
  filter: [
    ...[
      'plan = "free"',
      'plan = "enterprise"',
      'tenant = "shop-77"',
      'tenant = "none"',
      'userId = "user-300"',
    ],
    ...["helpful < 0.5", "helpful < 0.05", "latencyMs > 10000", "error", 'feedback = "down"', "flagged"],
    ...[
      'app = "triage" and version = 1',
      'region = "apac" and createdAt < "2026-04-01"',
      '"refund" in input',
    ],
  ].map(filtered),
  search: [
    ...["the", "refund", "warranty", "chargeback", "xylophone", "reba", "refund invoice", '"the refund"'].map(
      (q) => searched(q),
    ),
    searched("parcel", { filter: 'plan = "enterprise"' }),
  ],
  inbox: [
    ["inbox", {}],
    ["inbox", { state: "dismissed" }],
    ["inbox/counts", {}],
  ],
  trends: [30, 90].map((days) => [
    "trends/production",
    { days, lastDay: LAST_DAY, timeZone: "Asia/Kolkata" },
  ]),
};

/** These read every log, up to 10,000 that match, or the entries of a thousand words. They are shown, and are no part of the ratio. */
const LONG_READS = [
  ["log-count", { filter: 'plan = "enterprise"' }],
  searched("re"),
  filtered('"xylophone" in output'),
  ["logs", { sort: "-latencyMs" }],
  ["log-groups", { by: "plan" }],
];

const nameOf = ([path, query]) => [path, ...Object.entries(query).map((pair) => pair.join(": "))].join(", ");
const sum = (values) => values.reduce((total, value) => total + value, 0);

async function timeOfRead(origin, [path, query]) {
  const start = performance.now();
  const reply = await request(`${origin}/api/projects/shop/${path}`, { query, headersTimeout: 0 });
  const body = await reply.body.text();
  assert.equal(reply.statusCode, 200, body);
  return performance.now() - start;
}

/** Sends logs at a steady rate while `work` lasts. Gives the longest that a batch waited, in milliseconds. */
async function duringIngest(origin, { perSecond, nextLog }, work) {
  const waits = [];
  const send = async () => {
    const start = performance.now();
    await postLogs(origin, JSON.stringify({ logs: Array.from({ length: BATCH }, nextLog) }));
    return performance.now() - start;
  };
  await send();
  const timer = setInterval(() => waits.push(send()), (1000 * BATCH) / perSecond);
  await sleep(1000)
    .then(work)
    .finally(() => clearInterval(timer));
  return Math.max(...(await Promise.all(waits)));
}

async function sideOf(total, { folder, entry }, perSecond) {
  const kept = process.env.THUMBWHEEL_BENCH_LOGS ?? folder;
  mkdirSync(kept, { recursive: true });
  const seededFile = join(kept, `logs-${total}.db`);
  await ensureSeeded(seededFile, total);
  const database = perSecond ? join(folder, `busy-${total}.db`) : seededFile;
  if (perSecond) {
    copyFileSync(seededFile, database);
    // Or else the server's first sync would wait for the whole copy.
    const copy = openSync(database, "r+");
    fsyncSync(copy);
    closeSync(copy);
  }

  const random = seeded(total + 1);
  let index = total;
  const nextLog = () => logAt(random, END + (2 * ++index - 2 * total), { index, users: total / 20 });
  const times = new Map([...Object.values(READS).flat(), ...LONG_READS].map((read) => [read, []]));
  const side = { times, longestWait: 0, measure };

  async function readAll(origin, round) {
    const reads = Object.values(READS).flat();
    // The first pass is not counted. It starts a reader process.
    for (const read of reads) await timeOfRead(origin, read);
    for (let pass = 0; pass < REPEATS; pass++)
      for (const read of reads) times.get(read).push(await timeOfRead(origin, read));
    if (round === 1) for (const read of LONG_READS) times.get(read).push(await timeOfRead(origin, read));
  }

  async function measure(round) {
    // Both sides are timed from the system's cache, and neither from the disk.
    await finished(createReadStream(database, { highWaterMark: 2 ** 22 }).resume());
    return whileServing([entry, "serve", "--port", "0"], { THUMBWHEEL_DB: database }, async (origin) => {
      const work = () => readAll(origin, round);
      const waited = perSecond ? await duringIngest(origin, { perSecond, nextLog }, work) : await work();
      side.longestWait = Math.max(side.longestWait, waited ?? 0);
      const reads = Object.values(READS).flat();
      return { seconds: sum(reads.map((read) => median(times.get(read).slice(-REPEATS)))) / 1000 };
    });
  }
  return side;
}

function printTable(large, small) {
  const line = (name, reads) => {
    const [ours, theirs] = [large, small].map(
      ({ times }) => sum(reads.map((read) => median(times.get(read)))) / reads.length,
    );
    console.log(
      `| ${name} | ${ours.toFixed(1)} ms | ${theirs.toFixed(1)} ms | ${(ours / theirs).toFixed(2)} |`,
    );
  };
  console.log("| Read | Many logs | A tenth as many | Ratio |\n| --- | --- | --- | --- |");
  for (const [kind, reads] of Object.entries(READS)) {
    line(`**${kind}, mean of ${reads.length}**`, reads);
    for (const read of reads) line(nameOf(read), [read]);
  }
  for (const read of LONG_READS) line(`Not in the ratio: ${nameOf(read)}`, [read]);
  if (large.longestWait)
    console.log(`\nMeanwhile a batch of logs waited at most ${Math.round(large.longestWait)} ms.`);
  console.log();
}

/**
 * The sum of the reads' median times, beside the same with a tenth of the logs. Processor time and memory leave out
 * the server's reader processes. Storing the logs takes minutes, so THUMBWHEEL_BENCH_LOGS may name a folder that
 * keeps them for the next time.
 */
export function logReads({ logs, perSecond }) {
  return async (given) => {
    const [large, small] = [await sideOf(logs, given, perSecond), await sideOf(logs / 10, given, perSecond)];
    return { thumbwheel: large.measure, baseline: small.measure, stop: () => printTable(large, small) };
  };
}
