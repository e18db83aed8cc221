import { expect, test } from "vitest";
import { cleanUp } from "../support/cleanup.ts";
import { query } from "../support/databases.ts";
import { startModelServer } from "../support/model-server.ts";
import { findPrograms, startPostgres } from "../support/postgres-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { assertOneResultPerCase, disturb, ordersSuite, RUNS, runOnce } from "./support.ts";

const CASES = 240;
const LIMIT = 5;
const note = findPrograms() ? "" : " (skipped: PostgreSQL is not installed)";

test.skipIf(note)(
  `workers share runs, limits and cancellation, and outlive a kill and a crash of PostgreSQL${note}`,
  { timeout: 180_000 },
  async () => {
    const postgres = await startPostgres();
    cleanUp(postgres.stop);
    const model = await startModelServer(({ prompt }) => ({ text: prompt, delay: 150 }));
    const limited = await startModelServer(({ prompt }) => ({ text: prompt, delay: 600_000 }));
    const suite = ordersSuite(CASES);
    const workspace = await createWorkspace({
      env: { ...model.env, THUMBWHEEL_DB: postgres.url },
      files: {
        "orders.eval.yaml": suite,
        "thumbwheel.yaml": { providers: { scarce: { base_url: limited.url, concurrency: LIMIT } } },
      },
    });
    // Each has a key of its own, which tells the model who is asking.
    const startWorker = (key) =>
      workspace.spawn(["worker", "--concurrency", "3"], { env: { OPENAI_API_KEY: key } });

    // All of these meet an empty database at once.
    const workers = ["sk-first", "sk-second", "sk-third"].map(startWorker);
    const [server, seeded] = await Promise.all([
      workspace.serve({ args: ["--concurrency", "0"] }),
      workspace.run(["run", "orders.eval.yaml", "--tag", "seed"]),
      ...workers.map((worker) => worker.waitForStderr(/is working/)),
    ]);
    expect(seeded.status, seeded.stderr).toBe(0);
    const { api } = server;
    model.requests.length = 0;

    const { id } = await api.post(RUNS, { app: "desk", dataset: "orders", cache: false });
    await disturb({ api, id, worker: workers[0], postgres });
    expect(await runOnce(api, id)).toMatchObject({ status: "finished", passed: CASES, remaining: 0 });
    await assertOneResultPerCase(postgres.url, id, CASES);
    const askers = new Set(model.requests.map(({ headers }) => headers.authorization));
    expect([...askers]).toEqual(expect.arrayContaining(["Bearer sk-second", "Bearer sk-third"]));
    expect(askers).not.toContain(`Bearer ${model.env.OPENAI_API_KEY}`);
    expect(model.mostInFlight).toBeLessThanOrEqual(9);
    expect(model.requests.length).toBeLessThan(1.25 * CASES);

    // Two workers would make six calls, and these never end.
    const judge = { model: "judge", provider: "scarce" };
    const judged = await api.post(RUNS, {
      app: "desk",
      dataset: "orders",
      checks: [{ judge: "Polite." }],
      judge,
    });
    const asked = () => limited.requests.length;
    await expect.poll(asked, { timeout: 30_000 }).toBe(LIMIT);
    // The places that a killed worker held go to the others.
    await workers[1].kill("SIGKILL");
    const late = startWorker("sk-fourth");
    await expect.poll(() => limited.inFlight() === LIMIT && asked() > LIMIT, { timeout: 30_000 }).toBe(true);
    expect(limited.mostInFlight).toBe(LIMIT);

    const cancelled = await api.post(`${RUNS}/${judged.id}/cancel`);
    expect(cancelled).toMatchObject({ status: "stopped", stopReason: "It was cancelled." });
    await expect.poll(limited.inFlight, { timeout: 30_000 }).toBe(0);

    for (const stopped of await Promise.all([workers[2].kill(), late.kill()]))
      expect(stopped.status, stopped.stderr).toBe(0);
    const left = await api.post(RUNS, { app: "desk", dataset: "orders", checks: [] });
    await query(postgres.url, `update runs set heartbeat_at = '2020-01-01' where id = '${left.id}'`);
    expect(await api.get(`${RUNS}/${left.id}`)).toMatchObject({ status: "running", waiting: true });
  },
);
