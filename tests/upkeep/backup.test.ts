import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import Database from "better-sqlite3";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { describe, expect, test } from "vitest";
import { NOT_COPIED } from "../../server/upkeep/copy/types.ts";
import { cleanUp } from "../support/cleanup.ts";
import { createPostgresDatabase, query } from "../support/databases.ts";
import { addAdmin, signIn } from "../support/sign-in.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { attach, logIds, P, tablesOf } from "./support.ts";

const suite = {
  cases: [{ input: "a" }, { input: "b" }],
  apps: [{ recorded: "input" }],
  checks: [{ equals: "a" }],
};
const BATCH = 10;

describeOnBothDatabases("a backup", (database) => {
  test("is of one moment while logs pour in, and opens as a database", async () => {
    const workspace = await createWorkspace({ database });
    const server = await workspace.serve();
    const log = { input: "Where is my parcel?", output: "Soon.", scores: [{ name: "tone", value: 1 }] };
    let [stored, isDone] = [0, false];
    const send = async () => {
      await server.api.post(`${P}/logs`, { logs: Array(BATCH).fill(log) });
      stored += BATCH;
    };
    await send();
    const writing = (async () => {
      while (!isDone) await send();
    })();
    const before = stored;
    const { status, json } = await workspace.run(["backup", "copy.db", "--json"]);
    isDone = true;
    await writing;
    await send();
    await server.stop();

    const path = workspace.path("copy.db");
    expect([status, json]).toEqual([0, { ok: true, file: "copy.db", bytes: statSync(path).size }]);
    expect(statSync(path).mode & 0o077).toBe(0);
    expect(readdirSync(workspace.folder).filter((name) => name.startsWith("copy"))).toEqual(["copy.db"]);
    expect(await query(path, "pragma integrity_check")).toEqual([{ integrity_check: "ok" }]);
    expect(await query(path, "pragma foreign_key_check")).toEqual([]);
    const [{ logs, scores }] = await query(
      path,
      "select (select count(*) from logs) logs, (select count(*) from scores) scores",
    );
    expect([logs >= before, logs < stored, logs % BATCH, scores]).toEqual([true, true, 0, logs]);

    const { api } = await workspace.serve({ env: { THUMBWHEEL_DB: path } });
    await api.post(`${P}/logs`, { logs: [log] });
    expect(await api.get(`${P}/log-count?q=parcel`)).toMatchObject({ count: logs + 1 });
  });
});

test("a backup never overwrites by accident, or stands for a database that is not there", async () => {
  const workspace = await createWorkspace({
    database: "sqlite",
    files: { "a.eval.yaml": suite, "old.db": "mine" },
  });
  const refusal = async (...args) => {
    const { status, stderr } = await workspace.run(["backup", ...args]);
    expect(status).toBe(2);
    return stderr;
  };
  expect(await refusal("copy.db")).toContain("There is no database");
  await workspace.run(["run", "a.eval.yaml"]);
  expect(await refusal("old.db")).toContain("--force");
  expect(await refusal(".thumbwheel/thumbwheel.db", "--force")).toContain("the database itself");
  expect(await refusal(".thumbwheel/thumbwheel.db-wal")).toContain("the database itself");
  expect(await refusal(".thumbwheel")).toContain("is a folder");
  expect(await refusal("missing/copy.db")).toContain("its folder does not exist");
  expect(workspace.read("old.db")).toBe("mine");
  expect((await workspace.run(["backup", "old.db", "--force"])).status).toBe(0);
  expect(await query(workspace.path("old.db"), "select number from runs")).toEqual([{ number: 1 }]);
});

test("a SQLite database is backed up before it is migrated, or else left as it is", async () => {
  const workspace = await createWorkspace({ database: "sqlite", files: { "a.eval.yaml": suite } });
  const path = workspace.databaseLocation;
  const [first] = readMigrationFiles({ migrationsFolder: "migrations/sqlite" });
  mkdirSync(workspace.path(".thumbwheel"));
  new Database(path)
    .exec(`${first.sql.join(";")};
      create table thumbwheel_migrations (id bigint primary key);
      insert into thumbwheel_migrations values (${first.folderMillis});
      insert into projects values (1, 'default', 7, 0)`)
    .close();
  const applied = async (file) => (await query(file, "select id from thumbwheel_migrations")).length;

  workspace.write(".thumbwheel/thumbwheel.db.backups", "in the way");
  expect(await workspace.run(["run", "a.eval.yaml"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("could not be backed up"),
  });
  expect(await applied(path)).toBe(1);
  rmSync(`${path}.backups`);

  const { json, stderr } = await workspace.run(["run", "a.eval.yaml", "--json"]);
  const backup = `${path}.backups/before-migration-1.db`;
  expect([json.runs[0].number, stderr]).toEqual([8, expect.stringContaining(backup)]);
  expect(await applied(backup)).toBe(1);
  expect(await query(backup, "select last_run_number from projects")).toEqual([{ last_run_number: 7 }]);
  expect((await workspace.run(["erase", "ann"])).stderr).toContain("thumbwheel.db.backups has 1 copy");
});

describe.skipIf(!process.env.THUMBWHEEL_TEST_POSTGRES)(
  "the copy into PostgreSQL (skipped without a server)",
  () => {
    async function emptyPostgres() {
      const { url, drop } = await createPostgresDatabase();
      cleanUp(drop);
      return url;
    }

    test("carries every table there and back, and the copy is ready for use", async () => {
      const target = await emptyPostgres();
      const workspace = await createWorkspace({ database: "sqlite", files: { "a.eval.yaml": suite } });
      const source = workspace.databaseLocation;
      await workspace.run(["run", "a.eval.yaml"]);
      const old = await workspace.serve();
      const awkward = {
        id: "odd",
        input: "Müller 東京 \0 \ud83d \\N 'q'",
        output: { n: 1e-7 },
        cost: 0.1 + 0.2,
        latencyMs: 1e21,
      };
      const times = ["1970-01-01T00:00:00.001Z", "9000-12-31T23:59:59.999Z"].map((createdAt) => ({
        createdAt,
        input: "x",
      }));
      const crowd = Array.from({ length: 600 }, (_, index) => ({ input: `parcel ${index}` }));
      await old.api.post(`${P}/logs`, { logs: [awkward, ...times, { input: "y".repeat(3e6) }, ...crowd] });
      await old.api.post(`${P}/reviews`, { reviews: [{ logId: "odd", verdict: "down" }] });
      await old.api.post(`${P}/feedback`, { logId: "odd", verdict: "down", comment: "No" });
      await old.api.post(`${P}/datasets/complaints/promotions`, { logIds: ["odd"] });
      await old.api.patch(`${P}/settings/data`, { mask: ["card"] });
      const { hash } = await attach(old.url, "a nöte");
      const admin = await addAdmin(workspace, old.url);
      const paths = [
        "logs/odd",
        "logs?limit=1000",
        "logs?q=東京",
        "runs",
        "stories",
        "audit-events",
        `attachments/${hash}`,
      ];
      const seenBy = (api) => Promise.all(paths.map((path) => api.get(`${P}/${path}`)));
      const seen = await seenBy(admin);
      await old.stop();

      const { json } = await workspace.run(["copy", source, target, "--json"]);
      expect(json).toEqual({ ok: true, sourceChanged: false, tables: expect.any(Array) });
      const all = (await tablesOf(source)).filter((name) => !NOT_COPIED.includes(name));
      expect(json.tables.map(({ name }) => name).sort()).toEqual(all);

      const env = { THUMBWHEEL_DB: target };
      await workspace.run(["backup", "back.db"], { env });
      for (const table of all.filter((name) => name !== "unindexed_logs")) {
        const rows = async (file) =>
          (await query(file, `select * from ${table}`)).map((row) => JSON.stringify(row)).sort();
        expect(await rows(workspace.path("back.db")), table).toEqual(await rows(source));
      }

      const api = await signIn((await workspace.serve({ env })).url, "root@example.com");
      expect(await seenBy(api)).toEqual(seen);
      expect((await workspace.run(["run", "a.eval.yaml", "--json"], { env })).json.runs).toMatchObject([
        { number: 2, passed: 1 },
      ]);
      await api.post(`${P}/logs`, { logs: [{ id: "new", input: "Müller" }] });
      await api.post(`${P}/reviews`, { reviews: [{ logId: "new", verdict: "up" }] });
      await api.post("/api/projects", { name: "second" });
      expect(await logIds(api, "q=muller")).toEqual(["new", "odd"]);

      const again = await workspace.run(["copy", source, target]);
      expect([again.status, again.stderr]).toEqual([2, expect.stringContaining("is in use")]);
    });

    test("keeps nothing if a row arrives changed", async () => {
      const target = await emptyPostgres();
      const workspace = await createWorkspace({ database: "sqlite", files: { "a.eval.yaml": suite } });
      await workspace.run(["run", "a.eval.yaml"]);
      await workspace.run(["users", "list"], { env: { THUMBWHEEL_DB: target } });
      await query(
        target,
        `create function spoil() returns trigger language plpgsql as 'begin new.status = ''passed''; return new; end';
       create trigger spoil before insert on results for each row execute function spoil()`,
      );
      const { status, stderr } = await workspace.run(["copy", workspace.databaseLocation, target]);
      expect([status, stderr]).toEqual([
        2,
        expect.stringContaining("table results: the rows that arrived differ"),
      ]);
      expect(await query(target, "select * from projects")).toEqual([]);
    });
  },
);
