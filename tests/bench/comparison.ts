import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "undici";
import { median } from "./measure.ts";
import { seededRuns } from "./run-seed.ts";
import { whileServing } from "./serving.ts";

const REPEATS = 3;
const LONGEST_WAIT = "ms that another request waited at most";

/** What the grid and the overview also ask for. These are shown, and are no part of the ratio. */
const OTHER_READS = [
  "runs/2",
  "grid?runs=1,2&limit=100",
  "grid/counts?runs=1,2",
  "queue/counts",
  "trends",
  "trends/runs?dataset=orders&app=bench",
];

async function timed(url) {
  const start = performance.now();
  const reply = await request(url);
  const body = await reply.body.json();
  assert.equal(reply.statusCode, 200, JSON.stringify(body));
  return { body, ms: performance.now() - start };
}

/** How long `work` holds up the server's other requests, such as ingest and the gateway's. */
async function longestWaitDuring(origin, work) {
  let [longest, isWorking] = [0, true];
  async function probe() {
    for (; isWorking; await sleep(20)) longest = Math.max(longest, (await timed(`${origin}/api/health`)).ms);
  }
  const stop = () => {
    isWorking = false;
  };
  await Promise.all([probe(), work().finally(stop)]);
  return longest;
}

async function readAll(origin, cases) {
  const read = (path) => timed(`${origin}/api/projects/default/${path}`);
  async function compare() {
    const { body, ms } = await read("comparisons?base=1&runs=2");
    const [{ compared, fixed, checks, tags }] = body.items;
    const onlySevenths = Math.floor(cases / 7) - Math.floor(cases / 77);
    assert.deepEqual([compared, fixed, checks.length, tags.length], [cases, onlySevenths, 1, 3]);
    return ms;
  }
  // The first is not counted. It starts a reader and fills the system's cache.
  await compare();
  const [times, others] = [[], []];
  const waited = await longestWaitDuring(origin, async () => {
    for (let pass = 0; pass < REPEATS; pass++) times.push(await compare());
    for (const path of OTHER_READS) others.push(`${path.split("?")[0]} ${Math.round((await read(path)).ms)}`);
  });
  return {
    seconds: median(times) / 1000,
    figures: { [LONGEST_WAIT]: waited },
    note: `Other reads, in ms: ${others.join(", ")}`,
  };
}

/** A comparison through the API, with its checks and tags. Processor time and memory leave out the server's readers. */
export function compareRuns({ cases, baselineCases }) {
  return async (given) => {
    async function sideOf(count) {
      const env = { THUMBWHEEL_DB: await seededRuns(given, { cases: count }) };
      return () => whileServing([given.entry, "serve", "--port", "0"], env, (at) => readAll(at, count));
    }
    return { thumbwheel: await sideOf(cases), baseline: await sideOf(baselineCases), stop() {} };
  };
}
