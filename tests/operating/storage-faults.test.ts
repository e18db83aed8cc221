import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import pg from "pg";
import { expect, test } from "vitest";
import { findOnPath } from "../../scripts/tools.js";
import { isOutage } from "../../server/db/outage.ts";
import { MB } from "../../shared/limits.ts";
import { cleanUp } from "../support/cleanup.ts";
import { query } from "../support/databases.ts";
import { findPrograms, startPostgres } from "../support/postgres-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { LOGS } from "./support.ts";

const noLimit = findOnPath("prlimit") ? "" : " (skipped: prlimit is not installed)";
const noPostgres = findPrograms() ? "" : " (skipped: PostgreSQL is not installed)";

function expectUnavailable({ status, headers, body }, words) {
  const error = { code: "unavailable", message: expect.stringContaining(words) };
  expect([status, headers.get("retry-after"), body]).toEqual([503, "5", { error }]);
}

test("a PostgreSQL that falls silent, or whose socket is gone, is away and not broken", async () => {
  // The protocol's AuthenticationOk and ReadyForQuery, after which this server says no more.
  const welcome = Buffer.from("520000000800000000" + "5a0000000549", "hex");
  const server = createServer((socket) =>
    socket.once("data", (hello) => hello.includes("welcomed") && socket.write(welcome)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => void server.close());
  async function faultOf(config) {
    const client = new pg.Client({ host: "127.0.0.1", port: server.address().port, user: "u", ...config });
    client.on("error", () => {});
    const asked = client.connect().then(() => client.query("select 1").finally(() => client.end()));
    return asked.catch((error) => [error.message.slice(0, 14), isOutage(error)]);
  }

  expect(await faultOf({ connectionTimeoutMillis: 20 })).toEqual(["timeout expire", true]);
  expect(await faultOf({ user: "welcomed", query_timeout: 20 })).toEqual(["Query read tim", true]);
  expect(await faultOf({ host: join(import.meta.dirname, "none") })).toEqual(["connect ENOENT", true]);
});

test.skipIf(noLimit)(`a SQLite file that cannot grow gives 503, and loses nothing${noLimit}`, async () => {
  const workspace = await createWorkspace({ database: "sqlite" });
  const server = await workspace.serve({ fresh: true });
  const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${server.child.pid}`, `--fsize=${bytes}:`]);
  const stored = [];
  async function send() {
    const logs = Array.from({ length: 5 }, () => ({ input: "Where is it?", output: "Here. ".repeat(5000) }));
    const reply = await server.api.request("POST", LOGS, { logs });
    if (reply.status === 200) stored.push(...reply.body.ids);
    return reply;
  }

  await send();
  limitFiles(3 * MB);
  const refusals = [];
  for (let round = 0; round < 50 && refusals.length < 6; round++)
    refusals.push(...(await Promise.all([send(), send(), send()])).filter(({ status }) => status !== 200));
  expect(refusals.length).toBeGreaterThanOrEqual(6);
  for (const refusal of refusals) expectUnavailable(refusal, "Check its disk and quota");
  expect((await server.api.get(`${LOGS}/${stored.at(-1)}`)).input).toBe("Where is it?");

  limitFiles("unlimited");
  expect((await send()).status).toBe(200);
  const { stderr } = await server.kill("SIGKILL");
  expect(stderr.match(/Check its disk and quota/g)).toHaveLength(1);
  expect(await workspace.query("pragma integrity_check")).toEqual([{ integrity_check: "ok" }]);
  expect((await workspace.query("select id from logs")).map(({ id }) => id).sort()).toEqual(stored.sort());
});

test.skipIf(noPostgres)(
  `a PostgreSQL that is full or away gives 503, until it is back${noPostgres}`,
  async () => {
    const postgres = await startPostgres();
    cleanUp(postgres.stop);
    const workspace = await createWorkspace({ database: "sqlite", env: { THUMBWHEEL_DB: postgres.url } });
    const server = await workspace.serve();
    const send = (id) => server.api.request("POST", LOGS, { logs: [{ id, input: "Where is it?" }] });
    await send("before");

    await query(
      postgres.url,
      `create function no_room() returns trigger language plpgsql as 'begin raise disk_full; end';
     create trigger no_room after insert on logs execute function no_room()`,
    );
    expectUnavailable(await send("while full"), "disk is full");
    await query(postgres.url, "drop trigger no_room on logs");

    await postgres.restart(async () => {
      expectUnavailable(await send("while away"), "PostgreSQL cannot be reached");
      expect(await server.api.get("/api/health")).toEqual({ ok: true });
    });
    expect((await send("after")).status).toBe(200);
    expect(await query(postgres.url, "select id from logs order by seq")).toEqual([
      { id: "before" },
      { id: "after" },
    ]);

    await postgres.restart(async () => expect((await server.stop()).status).toBe(0));
  },
);
