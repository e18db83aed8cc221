import { beforeAll, describe, expect, test } from "vitest";
import { apiAt } from "../support/api.ts";
import { signIn, withKey } from "../support/sign-in.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { lostRows, lostValues, wordingBeside } from "./breaks.ts";
import { RELEASES, restore } from "./release.ts";
import { rowsIn, shapeOf } from "./snapshot.ts";

const P = "/api/projects/maths";
const SUITES = ["sums", "checks", "apps", "shapes"].map((name) => `${name}.eval.yaml`);

/** It opens the database, and starts no job that would change it. */
const open = async (workspace) => expect(await workspace.run(["users", "list"])).toMatchObject({ status: 0 });

// These tests share one database, and those that only read come first.
describe.each(RELEASES)("what $version stored", (release) =>
  describeOnBothDatabases("opened", (database) => {
    let workspace, access, addFiles, server, stored, migrated;

    beforeAll(async () => {
      const restored = await restore(release, database);
      ({ workspace, access, addFiles } = restored);
      stored = await rowsIn(workspace, database);
      await open(workspace);
      migrated = await rowsIn(workspace, database);
      server = await restored.serve();
    });

    test("has every row, in the tables that a new database has", async () => {
      expect(lostRows(stored, migrated)).toEqual([]);
      const fresh = await createWorkspace({ database });
      await fresh.run(["keys", "create", "--scope", "read"]);
      expect(await shapeOf(workspace, database)).toEqual(await shapeOf(fresh, database));
    });

    test("gives the same replies, search results and exports", async () => {
      const lost = [];
      const isWording = wordingBeside(stored);
      for (const [question, reply] of Object.entries(release.json(`${database}/replies.json.gz`)))
        lost.push(...lostValues(reply, await server.ask(question), `${question} `, isWording));
      expect(lost).toEqual([]);
      expect((await server.admin.get(`${P}/logs?q=kumquat`)).items).toMatchObject([{ id: "whole" }]);
    });

    test("takes the same password, keys, invitation and feedback token", async () => {
      const root = await signIn(server.url, access.email, access.password);
      expect((await root.get("/api/users")).items).toContainEqual(
        expect.objectContaining({ email: access.email }),
      );
      const statusWith = async (key) => (await withKey(server.url, key).request("GET", `${P}/runs`)).status;
      const { ingest, app, read, write } = access.keys;
      const keys = [ingest, app, read, write, access.revokedKey];
      expect(await Promise.all(keys.map(statusWith))).toEqual([403, 403, 200, 200, 401]);
      const stranger = apiAt(server.url);
      const invitation = await stranger.post("/api/invitations/preview", { token: access.invitation });
      expect(invitation).toMatchObject({ email: "invited@example.com" });
      await stranger.post(`${P}/feedback`, { token: access.feedbackToken, verdict: "up" });
    });

    test("has its waiting work done", async () => {
      const items = (path) =>
        expect.poll(async () => (await server.admin.get(`/api/projects/undone/${path}`)).items, {
          timeout: 40_000,
        });
      await items("runs").toMatchObject([{ status: "finished", passed: 1 }]);
      await items("logs?q=persimmons").toMatchObject([{ id: "last" }]);
      await items("inbox").toHaveLength(1);
    });

    test("takes its suites, recordings, baseline and exports as unchanged, and carries the reviews", async () => {
      const run = (line) => workspace.run(line.split(" "));
      const identities = async () => {
        const { cases, case_revisions, dataset_versions, app_versions, check_versions, logs } = await rowsIn(
          workspace,
          database,
        );
        const production = logs.filter((log) => !log.run_id);
        return [cases, case_revisions, dataset_versions, app_versions, check_versions, production].map(
          ({ length }) => length,
        );
      };
      const before = await identities();
      const [first] = (await server.admin.get(`${P}/runs?limit=1000`)).items.slice(-1);

      addFiles({ withCode: false });
      for (const format of ["csv", "xlsx", "jsonl"])
        expect(
          await run(`import cases exported-cases.${format} --dataset sums --project maths`),
        ).toMatchObject({ status: 0 });
      expect(await run("import logs exported-logs.jsonl --project maths")).toMatchObject({ status: 0 });

      const replayed = await workspace.run(["run", "sums.eval.yaml", "--replay", "--json"], {
        env: { OPENAI_API_KEY: undefined },
      });
      const { version, total, passed, failed, errors, review } = first;
      expect(review).toMatchObject({ up: 1, down: 1 });
      expect(replayed.json).toMatchObject({
        ok: true,
        runs: [{ version, total, passed, failed, errors, review }],
      });
      expect(replayed.stderr + replayed.stdout).not.toMatch(/has changed/);

      addFiles({ withCode: true });
      expect((await run(`run ${SUITES.slice(1).join(" ")} --json`)).json.runs).toHaveLength(8);
      expect(await identities()).toEqual(before);
    });
  }),
);

test("a lost column, row, field or item is found, and an addition is no loss", () => {
  const kept = {
    runs: [
      { id: "a", name: null },
      { id: "b", name: "x" },
    ],
  };
  const grown = { runs: [{ id: "c", name: "y" }, ...kept.runs.map((run) => ({ ...run, note: "" }))] };
  for (const lost of [lostRows, lostValues]) {
    expect(lost(kept, grown)).toEqual([]);
    for (const runs of [
      [{ id: "a" }, { id: "b", name: "x" }],
      kept.runs.slice(1),
      [kept.runs[0], { id: "b", name: "X" }],
      undefined,
    ])
      expect(lost(kept, { runs })).toHaveLength(1);
  }
});

test("Thumbwheel's own sentence may be reworded, but not dropped, and a stored one may not", () => {
  const kept = { reason: 'No "sign".', filter: "app = null", warnings: ["It has changed."] };
  const isWording = wordingBeside({ scores: [{ detail: JSON.stringify({ reason: kept.reason }) }] });
  const lost = (change) => lostValues(kept, { ...kept, ...change }, "", isWording);
  expect(lost({ warnings: ["It is another now."] })).toEqual([]);
  for (const change of [{ warnings: [] }, { warnings: [""] }, { reason: "None." }, { filter: "no app" }])
    expect(lost(change)).toHaveLength(1);
});
