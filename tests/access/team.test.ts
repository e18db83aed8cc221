import { beforeAll, expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { serveWithAccounts, withKey } from "../support/sign-in.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";

const P = "/api/projects/maths";
const suite = {
  project: "maths",
  cases: [{ id: "one", input: "1 + 1" }],
  apps: [{ name: "tutor", model: "small" }],
};

describeOnBothDatabases("a team", (database) => {
  let workspace, team, model, eda, run;

  beforeAll(async () => {
    model = await startModelServer(() => "2");
    workspace = await createWorkspace({ database, env: model.env, files: { "sums.eval.yaml": suite } });
    team = await serveWithAccounts(workspace, { project: "maths" });
    eda = await team.member("editor", { name: "Eda" });
    [run] = (await workspace.run(["run", "sums.eval.yaml", "--json"])).json.runs;
  });

  test("a key is printed once, stored as a hash, and stops when it is revoked", async () => {
    const keys = (...args) => workspace.run(["keys", ...args, "--project", "maths"]);
    const { stdout } = await keys("create", "--scope", "read", "--name", "ci");
    const [, id, secret] = stdout.match(/^(tw_[a-z\d]+)_([\w-]{43})\n$/i);
    const client = withKey(team.url, stdout.trim());
    expect((await client.get("/api/session")).key).toEqual({ project: "maths", scope: "read" });
    const unnamed = await client.request("GET", "/api/projects/default");
    expect(unnamed.body.error.message).toContain('a suite needs the line "project: maths"');
    expect((await withKey(team.url, `${id}_wrong`).request("GET", P)).status).toBe(401);

    const listed = (await keys("list", "--json")).json.items;
    expect(listed).toMatchObject([{ id, name: "ci", createdBy: "command line", revokedAt: null }]);
    const stored = await Promise.all(
      ["api_keys", "audit_events"].map((table) => workspace.query(`select * from ${table}`)),
    );
    expect(JSON.stringify([listed, stored, await team.admin.get(`${P}/keys`)])).not.toContain(secret);

    await keys("revoke", stdout.trim());
    expect((await client.request("GET", P)).body.error.message).toBe(`The key ${id} has been revoked.`);
    expect((await keys("create", "--scope", "all")).status).toBe(2);
  });

  test("/v1 takes its project from the key, which it never passes on", async () => {
    const app = await team.key("ingest");
    const messages = [{ role: "user", content: "2 + 0" }];
    const logIds = [];
    for (const name of ["tutor@1", "upstream/small"]) {
      const reply = await app.request("POST", "/v1/chat/completions", { model: name, messages });
      logIds.push(reply.headers.get("x-thumbwheel-log-id"));
    }
    const span = { traceId: "ab".repeat(16), spanId: "cd".repeat(8), name: "chat" };
    const attributes = [{ key: "gen_ai.operation.name", value: { stringValue: "chat" } }];
    await app.post("/v1/traces", { resourceSpans: [{ scopeSpans: [{ spans: [{ ...span, attributes }] }] }] });

    const stored = async () => (await eda.get(`${P}/logs`)).items.map(({ id }) => id).sort();
    await expect.poll(stored).toEqual([...logIds, span.traceId].sort());
    expect((await team.admin.get("/api/projects")).items).toMatchObject([{ name: "maths" }]);
    expect(JSON.stringify(model.requests)).not.toContain(app.key);
  });

  test("a review and a dataset version are signed by the account, whatever name is typed", async () => {
    const { logId } = JSON.parse((await workspace.run(["export", "run", run.id])).stdout);
    const review = (client, verdict, reviewer) =>
      client.post(`${P}/reviews`, { reviews: [{ logId, verdict, reviewer }] });
    const reviewers = async () =>
      (await eda.get(`${P}/logs/${logId}`)).scores.map(({ reviewer }) => reviewer).sort();
    await review(team.admin, "up");
    await review(eda, "down", "Root");
    await review(await team.key("write", { name: "ci" }), "down", "Root");
    expect(await reviewers()).toEqual(["Eda", "Root", "Root (key ci)"]);

    await eda.post(`${P}/reviews/retract`, { logId, reviewer: "Root" });
    expect(await reviewers()).toEqual(["Root", "Root (key ci)"]);

    await eda.post(`${P}/datasets/sums/cases`, { author: "Root", cases: [{ input: "2 + 2" }] });
    expect((await eda.get(`${P}/datasets/sums/versions`)).items[0].author).toBe("Eda");

    const { user } = await eda.get("/api/session");
    const rename = (name) => team.admin.request("PATCH", `/api/users/${user.email}`, { name });
    expect((await rename("root")).status).toBe(409);
    await review(eda, "down");
    expect((await rename("Eda K")).body).toMatchObject({ name: "Eda K", admin: false });
    await review(eda, "up");
    expect(await reviewers()).toEqual(["Eda K", "Root", "Root (key ci)"]);
    // As if she had also rejected it before sign-in, under the name that she now takes.
    await workspace.query("update reviews set reviewer = 'Eda' where reviewer = 'Root (key ci)'");
    await workspace.run(["users", "set", user.email, "--name", "Eda"]);
    expect(await reviewers()).toEqual(["Eda", "Root"]);
    expect((await eda.get(`${P}/runs/${run.id}`)).review).toMatchObject({ up: 1, down: 0 });
    const taken = await team.admin.request("POST", "/api/reviewers/rename", { from: "Eda", to: "Root" });
    expect(taken.status).toBe(409);
  });

  test("a feedback token needs no key, and takes 60 calls a minute", async () => {
    const tokenFor = async (userId) =>
      (await eda.post(`${P}/feedback-tokens`, { logId: "chat", userId })).token;
    const headers = { origin: "https://shop.example.com" };
    const give = (token) => team.api.request("POST", `${P}/feedback`, { token, verdict: "up" }, { headers });
    const token = await tokenFor("one");

    const replies = await Promise.all(Array.from({ length: 62 }, () => give(token)));
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(60).fill(200), 429, 429]);
    const refused = replies.find(({ status }) => status === 429);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
    expect(refused.headers.get("access-control-allow-origin")).toBe("*");
    expect((await give(await tokenFor("one"))).status).toBe(429);
    expect((await give(await tokenFor("two"))).status).toBe(200);
    expect((await give("not a token")).status).toBe(403);
  });

  test("a change of role holds at once, and the last administrator stays", async () => {
    const { user } = await eda.get("/api/session");
    const mayWrite = async () => (await eda.request("PUT", `${P}/log-views/mine`, {})).status === 204;
    await workspace.run(["users", "set", user.email, "--project", "maths", "--role", "viewer"]);
    expect(await mayWrite()).toBe(false);
    await team.admin.put(`${P}/members/${user.id}`, { role: "editor" });
    expect(await mayWrite()).toBe(true);

    const root = "/api/users/root@example.com";
    expect((await team.admin.request("PATCH", root, { admin: false })).status).toBe(409);
    expect((await team.admin.request("DELETE", root)).status).toBe(409);
  });

  test("the trail says who released, deleted and changed access, and outlasts the project", async () => {
    const ci = await team.key("write", { name: "deploy" });
    const label = `${P}/apps/tutor/labels/production`;
    await ci.put(label, { version: 1 });
    await eda.delete(label);
    await eda.post(`${P}/live/checks`, { check: { name: "polite", contains: "please" } });
    await eda.delete(`${P}/live/checks/polite`);
    const schedule = await eda.post(`${P}/schedules`, {
      app: "tutor@1",
      dataset: "sums",
      when: "0 0 29 2 *",
    });
    await eda.delete(`${P}/schedules/${schedule.id}`);
    await eda.delete(`${P}/runs/${run.id}`);
    await eda.patch(`${P}/datasets/sums`, { archived: true });
    await eda.request("DELETE", P);
    await team.admin.delete("/api/users/editor@example.com");

    const lines = async (path) =>
      (await team.admin.get(path)).items.map(({ actor, action, target }) => `${actor}: ${action} ${target}`);
    const trail = await lines(`${P}/audit-events`);
    expect(trail.slice(0, 10)).toEqual([
      "root@example.com: member.remove editor@example.com",
      "editor@example.com: dataset.archive sums",
      "editor@example.com: run.delete run 1",
      "editor@example.com: schedule.delete tutor@1 on sums",
      "editor@example.com: live-check.delete polite",
      "editor@example.com: label.remove tutor@production",
      `key deploy (${ci.id}): label.set tutor@production`,
      `root@example.com: key.create ${ci.id}`,
      "root@example.com: member.change editor@example.com",
      "command line: member.change editor@example.com",
    ]);

    await team.admin.delete(P);
    await team.admin.post("/api/projects", { name: "maths" });
    expect(await lines(`${P}/audit-events`)).toEqual([]);
    expect((await ci.request("GET", P)).status).toBe(401);
    expect(await lines("/api/audit-events")).toEqual(
      expect.arrayContaining([
        ...trail,
        "root@example.com: project.delete maths",
        "command line: user.add root@example.com",
      ]),
    );
  });
});
