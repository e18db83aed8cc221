// Shared with the benchmarks, so nothing here imports Vitest.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "pg";

export const RUNS = "/api/projects/default/runs";

/** Only its first case has the tag `seed`, so `run --tag seed` stores the app and the dataset at the cost of one call. */
export function ordersSuite(count) {
  return {
    name: "orders",
    cases: Array.from({ length: count }, (_, index) => ({
      id: `order-${index}`,
      input: `Where is order ${index}?`,
      expected: `order ${index}?`,
      ...(index === 0 && { tags: ["seed"] }),
    })),
    apps: [{ name: "desk", model: "small" }],
    checks: [{ contains: "{{ expected }}" }],
  };
}

/** Asks for the run until it is as wanted. It fails if the run ends otherwise. */
export async function runOnce(api, id, isWanted = ({ status }) => status !== "running", pollMs = 100) {
  for (;;) {
    const { status, body: run } = await api.request("GET", `${RUNS}/${id}`);
    assert.ok(status === 200 || status >= 500, `the run gave ${status}`);
    if (status === 200 && isWanted(run)) return run;
    assert.ok(status !== 200 || run.status === "running", `the run is ${run.status}: ${run.stopReason}`);
    await sleep(pollMs);
  }
}

/** Kills a worker after a quarter of the run, and crashes PostgreSQL for a second after half. */
export async function disturb({ api, id, worker, postgres, pollMs }) {
  const isPast = (share) => (run) => run.status === "running" && run.remaining <= run.total * (1 - share);
  await runOnce(api, id, isPast(0.25), pollMs);
  await worker.kill("SIGKILL");
  await runOnce(api, id, isPast(0.5), pollMs);
  await postgres.restart(() => sleep(1000));
}

/** Counted in the tables, as a second log or score for a case would not show in the run's totals. */
export async function assertOneResultPerCase(url, id, cases) {
  const client = new Client(url);
  await client.connect();
  const counting = client.query(
    `select count(*)::int as results, count(distinct case_id)::int as cases,
       (count(*) filter (where status = 'passed'))::int as passed,
       (select count(*)::int from logs where run_id = $1) as logs,
       (select count(*)::int from scores join logs on logs.id = log_id where logs.run_id = $1) as scores,
       (select count(*)::int from run_chunks where run_id = $1) as chunks
     from results where run_id = $1`,
    [id],
  );
  const { rows } = await counting.finally(() => client.end());
  assert.deepEqual(rows, [{ results: cases, cases, passed: cases, logs: cases, scores: cases, chunks: 0 }]);
}
