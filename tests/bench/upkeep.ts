// npx tsx tests/bench/upkeep.ts [LOGS]
// How long each kind of upkeep takes on a SQLite file that is being served, and how long it holds up an app's writes.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildServer } from "../../scripts/build.js";
import { apiAt } from "../support/api.ts";
import { createBuildFolder } from "../support/build-folder.ts";
import { query } from "../support/databases.ts";
import { startPostgres } from "../support/postgres-server.ts";
import { addressOf, cleanEnvironment, startNode } from "../support/processes.ts";
import { logAt, seeded } from "./log-data.ts";
import { measure } from "./measure.ts";

const LOGS = Number(process.argv[2] ?? 100_000);
const BATCH = 500;
const DAYS = 100;
const DAYS_KEPT = 80;
const P = "/api/projects/default";

const build = createBuildFolder();
await buildServer(build);
const entry = join(build, "server", "main.mjs");
const folder = mkdtempSync(join(tmpdir(), "thumbwheel-bench-"));
const file = join(folder, "thumbwheel.db");
const env = { THUMBWHEEL_DB: file };
const postgres = await startPostgres({ durable: true });
const server = startNode([entry, "serve", "--port", "0"], {
  cwd: folder,
  env: { ...cleanEnvironment(), ...env },
});
const api = apiAt(await addressOf(server));
const random = seeded(1);
const now = Date.now();

async function send(project, from, count) {
  const logs = Array.from({ length: count }, (_, offset) => {
    const index = from + offset;
    const { version, ...log } = logAt(random, now - DAYS * 86_400_000 * (1 - index / LOGS), {
      index,
      users: LOGS / 20,
    });
    return log;
  });
  const start = performance.now();
  assert.equal((await api.post(`${project}/logs`, { logs })).ids.length, count);
  return performance.now() - start;
}

async function besideWrites(name, work) {
  let [isDone, longest] = [false, 0];
  const writing = (async () => {
    for (; !isDone; await sleep(50)) longest = Math.max(longest, await send(P, LOGS, 1));
  })();
  const start = performance.now();
  const working = work().finally(() => {
    isDone = true;
  });
  const [note] = await Promise.all([working, writing]);
  const seconds = (performance.now() - start) / 1000;
  console.log(`${name}: ${seconds.toFixed(1)} s, ${note}. The slowest write took ${Math.round(longest)} ms.`);
}

async function command(...args) {
  const { processorSeconds, megabytes } = await measure([entry, ...args], { cwd: folder, env });
  return `${processorSeconds.toFixed(1)} s of processor, ${Math.round(megabytes)} MB of memory`;
}

try {
  for (let from = 0; from < LOGS; from += BATCH) await send(P, from, BATCH);
  await api.get(`${P}/logs?q=parcel`);
  console.log(
    `${LOGS} logs in ${Math.round(statSync(file).size / 1e6)} MB. Load average ${loadavg()[0].toFixed(1)}.`,
  );

  await besideWrites("Backup", () => command("backup", "copy.db"));
  if (postgres)
    await besideWrites("Copy of that into PostgreSQL", () => command("copy", "copy.db", postgres.url));
  await besideWrites("Erasure", async () => {
    const { logs, warnings } = await api.post(`${P}/erasures`, { userId: "user-7" });
    assert.deepEqual(warnings, []);
    return `${logs} logs`;
  });
  await besideWrites("Retention", async () => {
    const { expired } = await api.get(`${P}/retention/preview?days=${DAYS_KEPT}`);
    await api.patch(`${P}/settings/data`, { retentionDays: DAYS_KEPT });
    const older = `select 1 from logs where project_id = 1 and run_id is null and created_at < ${now - DAYS_KEPT * 86_400_000} limit 1`;
    while ((await query(file, older)).length > 0) await sleep(500);
    return `${expired} logs`;
  });

  const took = { plain: 0, masked: 0 };
  await api.post("/api/projects", { name: "masked" });
  await api.patch("/api/projects/masked/settings/data", { mask: ["email", "phone", "card", "key"] });
  for (let round = 0; round < 30; round++)
    for (const name of Object.keys(took))
      took[name] += await send(`/api/projects/${name}`, round * BATCH, BATCH);
  console.log(`Ingest with all masking on takes ${(took.masked / took.plain).toFixed(2)} times as long.`);
} finally {
  await server.kill();
  await postgres?.stop();
  rmSync(folder, { recursive: true, force: true });
}
