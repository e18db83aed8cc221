import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { apiAt } from "../support/api.ts";
import { startPostgres } from "../support/postgres-server.ts";
import { addressOf, cleanEnvironment, startNode } from "../support/processes.ts";
import { assertOneResultPerCase, disturb, ordersSuite, RUNS, runOnce } from "../workers/support.ts";
import { measure, program } from "./measure.ts";

const POLL_MS = 1000;

/** A PostgreSQL that syncs to disk, a model, and a server that leaves runs to workers. */
async function startTeam({ cases, concurrency, delay }, { folder, entry }) {
  const postgres = await startPostgres({ durable: true });
  assert.ok(postgres, "This row needs PostgreSQL to be installed.");
  const model = startNode([program("model-server.js"), String(delay)], {});
  const env = { OPENAI_BASE_URL: `${await addressOf(model)}/v1`, THUMBWHEEL_DB: postgres.url };
  const options = { cwd: folder, env: { ...cleanEnvironment(), ...env } };
  writeFileSync(join(folder, "orders.eval.json"), JSON.stringify(ordersSuite(cases)));
  await measure([entry, "run", "orders.eval.json", "--tag", "seed"], options);
  const server = startNode([entry, "serve", "--port", "0", "--concurrency", "0"], options);
  const api = apiAt(await addressOf(server));

  async function startWorker() {
    const args = [
      "--require",
      program("report-usage.cjs"),
      entry,
      "worker",
      "--concurrency",
      String(concurrency),
    ];
    const worker = startNode(args, { ...options, stdio: ["pipe", "pipe", "pipe", "pipe"] });
    const usage = text(worker.child.stdio[3]);
    await worker.waitForStderr(/is working/);
    return { ...worker, usage };
  }

  /** Timed from the run's own start and finish. Processor and memory are those of the workers that lived. */
  async function timeRun(count, { disturbed = false } = {}) {
    const workers = await Promise.all(Array.from({ length: count }, startWorker));
    let run;
    try {
      const { id } = await api.post(RUNS, { app: "desk", dataset: "orders", cache: false });
      if (disturbed) await disturb({ api, id, worker: workers[0], postgres, pollMs: POLL_MS });
      run = await runOnce(api, id, ({ status }) => status === "finished", POLL_MS);
    } finally {
      await Promise.all(workers.map((worker) => worker.kill()));
    }
    await assertOneResultPerCase(postgres.url, run.id, cases);
    const usages = (await Promise.all(workers.map(({ usage }) => usage)))
      .filter(Boolean)
      .map((one) => JSON.parse(one));
    return {
      seconds: (Date.parse(run.finishedAt) - Date.parse(run.createdAt)) / 1000,
      processorSeconds: usages.reduce((sum, usage) => sum + usage.userCPUTime + usage.systemCPUTime, 0) / 1e6,
      megabytes: (Math.max(...usages.map(({ maxRSS }) => maxRSS)) * 1024) / 1e6,
    };
  }

  async function stop() {
    await Promise.all([server.kill(), model.kill()]);
    await postgres.stop();
  }
  return { timeRun, stop };
}

export function threeWorkers(size) {
  return async (place) => {
    const { timeRun, stop } = await startTeam(size, place);
    return { thumbwheel: () => timeRun(3), baseline: () => timeRun(1), stop };
  };
}

/** Either side fails unless every case ends with exactly one result. */
export function failover(size) {
  return async (place) => {
    const { timeRun, stop } = await startTeam(size, place);
    return { thumbwheel: () => timeRun(3, { disturbed: true }), baseline: () => timeRun(3), stop };
  };
}
