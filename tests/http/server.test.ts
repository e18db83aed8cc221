import { request } from "undici";
import { expect, test } from "vitest";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";

test("only this machine's own pages are served", async () => {
  const workspace = await createWorkspace();
  const { url } = await workspace.serve();
  const { port } = new URL(url);
  const statusWith = async (headers) => (await request(`${url}/api/projects`, { headers })).statusCode;
  for (const headers of [
    {},
    { origin: url },
    { host: `localhost:${port}`, origin: `http://localhost:${port}` },
  ]) {
    expect(await statusWith(headers)).toBe(200);
  }
  for (const headers of [
    { host: `other.example:${port}` },
    { host: "127.0.0.1.other.example" },
    { origin: "https://other.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { "x-forwarded-for": "192.0.2.1" },
  ]) {
    expect([headers, await statusWith(headers)]).toEqual([headers, 403]);
  }

  const taken = await workspace.run(["serve", "--port", port]);
  expect([taken.status, taken.stderr]).toEqual([2, expect.stringContaining("it is in use")]);
});

test("every fault has one shape, and every route is described", async () => {
  const workspace = await suiteWorkspace({ cases: ["q"], apps: [{ recorded: "input" }] });
  await workspace.runSuite();
  const server = await workspace.serve();
  const reviews = "/api/projects/default/reviews";
  const form = await fetch(server.url + reviews, { method: "POST", body: new URLSearchParams({ a: "1" }) });
  expect([form.status, (await form.json()).error.message]).toEqual([415, expect.stringContaining("--json")]);
  for (const [path, body, status, words] of [
    ["/api/nope", undefined, 404, "openapi.json"],
    ["/api/projects/nope/runs", undefined, 404, 'no project "nope"'],
    ["/api/projects?limit=1001", undefined, 400, "limit"],
    ["/api/projects?cursor=x", undefined, 400, "cursor"],
    [reviews, '{"reviews": [', 400, "JSON"],
    [reviews, '{"reviews": [{"logId": "x", "verdict": "meh"}]}', 400, "reviews[0].verdict"],
    [reviews, '{"reviews": [{"verdict": "up"}]}', 400, "reviews[0].logId: this is missing. Add it."],
    ["/api/projects", '{"name": "\\ud83d"}', 400, "half a character"],
    [reviews, `"${"x".repeat(33 * 1024 * 1024)}"`, 413, "32 MB"],
  ]) {
    const reply = await request(server.url + path, {
      method: body ? "POST" : "GET",
      body,
      headers: { "content-type": "application/json" },
    });
    const error = { code: expect.any(String), message: expect.stringContaining(words) };
    expect([reply.statusCode, await reply.body.json()]).toEqual([status, { error }]);
  }
  const { paths, components } = await server.api.get("/api/openapi.json");
  expect(paths["/api/projects/{project}/reviews"].post.requestBody.content).toHaveProperty(
    "application/json",
  );

  const operations = Object.values(paths).flatMap(Object.values);
  const ids = operations.map(({ operationId }) => operationId);
  expect(new Set(ids).size).toBe(ids.length);
  for (const { operationId, summary, parameters = [], responses, tags } of operations) {
    expect(summary, operationId).toMatch(/^[A-Z]/);
    if (tags.some((tag) => /v1|openai/i.test(tag))) continue;
    const { schema = {} } = responses[200]?.content?.["application/json"] ?? {};
    const { properties = {} } = components.schemas[schema.$ref?.split("/").pop()] ?? schema;
    const parts = [...parameters.map(({ name }) => name), ...Object.keys(properties)];
    const paging = ["limit", "cursor", "items", "nextCursor"].filter((name) => parts.includes(name));
    expect(paging.length, operationId).toBe(operationId.startsWith("list") ? 4 : 0);
  }
  expect((await server.stop()).status).toBe(0);
});

describeOnBothDatabases("projects and runs", (database) => {
  test("are listed in pages, renamed and deleted, and never seen through another project", async () => {
    const apps = ["a", "b", "c"].map((name) => ({ name, recorded: "input" }));
    const suite = { project: "Q&A #1", cases: ["q"], apps, checks: [{ equals: "q" }] };
    const workspace = await suiteWorkspace(suite, { database });
    const [run] = (await workspace.runSuite()).json.runs;
    const [{ logId }] = await workspace.resultsOf(run);
    workspace.write(SUITE, { ...suite, project: "other" });
    await workspace.runSuite("--app", "b");
    const { api } = await workspace.serve();
    const P = `/api/projects/${encodeURIComponent(suite.project)}`;

    const first = await api.get(`${P}/runs?limit=2`);
    const second = await api.get(`${P}/runs?limit=2&cursor=${first.nextCursor}`);
    expect([...first.items, ...second.items].map(({ app }) => app)).toEqual(["c", "b", "a"]);
    expect(second.nextCursor).toBeNull();
    for (const path of [`runs/${run.id}`, `logs/${logId}`, `grid?runs=${run.id}`]) {
      expect((await api.request("GET", `/api/projects/other/${path}`)).status).toBe(404);
    }

    expect(await api.patch(`${P}/runs/${run.id}`, { name: "Baseline" })).toMatchObject({ name: "Baseline" });
    expect((await api.request("PATCH", P, { name: "other" })).status).toBe(409);
    expect(await api.patch(P, { name: "renamed" })).toMatchObject({ name: "renamed", runs: 3 });
    await api.delete("/api/projects/renamed");
    expect((await api.get("/api/projects")).items).toMatchObject([{ name: "other", runs: 1 }]);
    for (const table of ["logs", "scores", "results", "cases", "app_versions"]) {
      expect(await workspace.query(`select 1 from ${table}`)).toHaveLength(1);
    }
  });
});
