import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../server/db/open.ts";
import { allProjects, ensureProject } from "../../server/projects/projects.ts";
import { numberedCases, suiteWorkspace } from "../support/suites.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";

const suite = { cases: numberedCases(20), apps: [{ recorded: "input" }] };

describeOnBothDatabases("storage", (database) => {
  test("several processes can start on a new database at once", async () => {
    const workspace = await suiteWorkspace(suite, { database });
    const outcomes = await Promise.all([1, 2, 3].map(() => workspace.runSuite()));
    const runs = outcomes.flatMap(({ json }) => json.runs);
    expect(runs.map(({ number }) => number).sort()).toEqual([1, 2, 3]);
    for (const run of runs) expect(run).toMatchObject({ version: 1, datasetVersion: 1, unscored: 20 });
  });

  test("a database from a newer release is refused, untouched", async () => {
    const workspace = await suiteWorkspace(suite, { database });
    await workspace.runSuite();
    await workspace.query("insert into thumbwheel_migrations values (99999999999999)");
    const contents = () =>
      database === "sqlite"
        ? readFileSync(workspace.databaseLocation, "hex")
        : workspace.query("select * from runs");
    const before = await contents();
    const { status, stderr } = await workspace.runSuite();
    expect([status, stderr]).toEqual([2, expect.stringContaining("newer release")]);
    expect(await contents()).toEqual(before);
  });

  test("a transaction that fails takes no other with it", async () => {
    const db = await openDatabase((await createWorkspace({ database })).databaseLocation);
    onTestFinished(() => db.close());
    const create = (name) =>
      db.tx(async (tx) => {
        await ensureProject(tx, name);
        if (name === "b") throw new Error("No.");
      });
    const settled = await Promise.allSettled(["a", "b", "c"].map(create));
    expect(settled.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
    expect((await allProjects(db)).map(({ name }) => name)).toEqual(["a", "c"]);
  });

  test("NUL and half an emoji in a case are stored, and come back", async () => {
    const text = "a\u0000b \ud83d";
    const files = { "cases.jsonl": [{ input: text }] };
    const workspace = await suiteWorkspace({ ...suite, cases: "cases.jsonl" }, { database, files });
    expect(await workspace.results()).toMatchObject([{ input: text, output: text }]);
  });
});

test("a review waits for another process's write lock, while reads go on", async () => {
  const workspace = await suiteWorkspace(suite, { database: "sqlite" });
  const [{ logId }] = await workspace.results();
  const { api } = await workspace.serve();
  const other = new Database(workspace.databaseLocation);
  expect(other.pragma("journal_mode", { simple: true })).toBe("wal");
  other.exec("begin immediate");

  let isSaved = false;
  const saving = api
    .post("/api/projects/default/reviews", { reviews: [{ logId, verdict: "up" }] })
    .then(() => {
      isSaved = true;
    });
  await sleep(2000);
  expect((await api.get("/api/projects")).items).toHaveLength(1);
  expect(isSaved).toBe(false);
  other.exec("commit").close();
  await saving;
  expect(await api.get("/api/projects/default/runs/1")).toMatchObject({ review: { up: 1 } });
});

test("a file that is not Thumbwheel's database is refused, untouched", async () => {
  const workspace = await suiteWorkspace(suite, { files: { "notes.db": "Dear diary, ".repeat(100) } });
  new Database(workspace.path("other.db")).exec("create table users (id)").close();
  for (const [file, cause] of [
    ["notes.db", "not a database"],
    ["other.db", "another program's"],
  ]) {
    const before = readFileSync(workspace.path(file));
    const { status, stderr } = await workspace.run(["serve", "--port", "0"], {
      env: { THUMBWHEEL_DB: file },
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(readFileSync(workspace.path(file))).toEqual(before);
  }
});

test("a SQLite commit waits for the disk, unless all who share it will sync later", async () => {
  const db = await openDatabase((await createWorkspace({ database: "sqlite" })).databaseLocation);
  onTestFinished(() => db.close());
  const [NORMAL, FULL] = [1, 2];
  const read = async (tx) =>
    (await tx.select({ level: sql`synchronous` }).from(sql`pragma_synchronous`))[0].level;
  const later = { syncsLater: true };
  expect(await db.tx(read, later)).toBe(NORMAL);
  await db.synced();
  expect(await db.tx(read)).toBe(FULL);
  expect(await Promise.all([db.tx(read, later), db.tx(read)])).toEqual([FULL, FULL]);
});
