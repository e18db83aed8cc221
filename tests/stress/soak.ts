import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "../bench/measure.ts";
import { seededRandom } from "../support/random.ts";
import { runOnce } from "../workers/support.ts";
import { complaintsOf, megabytes, P, withSite } from "./site.ts";

const CASES = 100;
const SAMPLES = 40;
/** From the second quarter to the last. The first is left for loading code and filling caches. */
const MOST_GROWTH = { heapUsed: 1.15, rss: 1.25 };
const WORDS = "refund order late parcel invoice Müller 東京 address broken thanks".split(" ");

/** Each kind of work, with the milliseconds between its turns. */
function mixOf({ api }, site, random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const sentence = (length) => Array.from({ length }, () => pick(WORDS)).join(" ");
  const runs = ["1"];
  let logIds = [];
  let sent = 0;

  const reads = [
    () => "logs",
    () => `logs?q=${pick(WORDS)}`,
    // A filter that was never seen before, so that any cache of queries would grow.
    () => `logs?filter=${encodeURIComponent(`latencyMs > ${random() * 900} and metadata.plan == "pro"`)}`,
    () => (logIds.length > 0 ? `logs/${pick(logIds)}` : "logs"),
    () => "log-count",
    () => "log-groups?by=metadata.plan",
    () => "inbox",
    () => "runs",
    () => `grid?runs=${[...new Set(runs.slice(-2))]}`,
    () => `comparisons?base=1&runs=${runs.at(-1)}`,
    () => "trends/production",
    () => "datasets/orders/cases",
  ];

  const kinds = {
    async ingest() {
      const logs = Array.from({ length: 10 }, () => ({
        id: `log-${sent++}`,
        app: "chat",
        input: sentence(40),
        output: sentence(100),
        userId: `user-${sent}`,
        latencyMs: random() * 1000,
        metadata: { plan: pick(["free", "pro"]) },
        scores: [{ name: "helpful", value: random() }],
      }));
      const { ids, rejected } = await api.post(`${P}/logs`, { logs });
      assert.deepEqual(rejected, []);
      logIds = ids;
    },
    async gateway() {
      const messages = [{ role: "user", content: sentence(20) }];
      await api.post("/v1/chat/completions", { model: pick(["desk@1", "upstream/small"]), messages });
    },
    async feedback() {
      await api.post(`${P}/feedback`, { logId: `log-${sent}`, verdict: pick(["up", "down"]) });
    },
    async reviews() {
      const { items } = await api.get(`${P}/grid?runs=${runs.at(-1)}&limit=20`);
      const { logId } = pick(items).cells[0].results[0];
      await api.post(`${P}/reviews`, { reviews: [{ logId, verdict: pick(["up", "down"]) }] });
    },
    reads: () => api.get(`${P}/${pick(reads)()}`),
    async "server runs"() {
      const { id } = await api.post(`${P}/runs`, { app: "desk", dataset: "orders", cache: false });
      assert.equal((await runOnce(api, id, undefined, 500)).passed, CASES);
      runs.push(id);
    },
    async "CLI runs"() {
      const { status, stderr } = await site.start(["run", "orders.eval.yaml", "--no-cache"]).finished;
      assert.equal(status, 0, stderr);
    },
  };
  const pauses = {
    ingest: 250,
    gateway: 500,
    feedback: 1000,
    reviews: 1000,
    reads: 250,
    "server runs": 10_000,
    "CLI runs": 60_000,
  };
  return Object.entries(kinds).map(([name, work]) => ({ name, work, pause: pauses[name], turns: 0 }));
}

/** A mix of work for `minutes`, in which nothing may fail and memory may not climb. */
export function soak({ minutes = 10, seed, ...options }) {
  return withSite(options, async (site) => {
    await site.seed(CASES);
    const server = await site.serve();
    const mix = mixOf(server, site, seededRandom(seed));
    const faults = [];
    const over = new AbortController();

    const working = mix.map(async (kind) => {
      while (!over.signal.aborted) {
        const paced = sleep(kind.pause, undefined, over).catch(() => {});
        await kind.work().catch((error) => faults.push(`${kind.name}: ${error.cause ?? error.message}`));
        kind.turns++;
        await paced;
      }
    });
    const samples = [];
    try {
      const start = performance.now();
      while (samples.length < SAMPLES) {
        await sleep(
          Math.max(0, start + ((samples.length + 1) * minutes * 60_000) / SAMPLES - performance.now()),
        );
        samples.push(await server.usage());
      }
    } finally {
      over.abort();
      await Promise.all(working);
    }

    const { lost } = await server.api.get(`${P}/gateway`);
    if (lost > 0) faults.push(`The gateway lost ${lost} logs.`);
    const notes = [mix.map(({ name, turns }) => `${name} ${turns}`).join(", ")];
    for (const [figure, most] of Object.entries(MOST_GROWTH)) {
      const quarters = [0, 1, 2, 3].map((quarter) =>
        median(samples.slice((quarter * SAMPLES) / 4, ((quarter + 1) * SAMPLES) / 4).map((at) => at[figure])),
      );
      notes.push(`${figure} by quarter: ${quarters.map(megabytes).join(", ")} MB`);
      if (quarters[3] > quarters[1] * most) faults.push(`${figure} grew more than ${most} times`);
    }
    return { notes, faults: [...faults, ...complaintsOf(server)] };
  });
}
