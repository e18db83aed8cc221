import { beforeAll, describe, expect, test } from "vitest";
import { HAS_CURL } from "../support/curl.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, parseLines } from "../support/workspace.ts";
import { blocksFor } from "./blocks.ts";
import { faultsIn, NODES, nodesOf } from "./pages.ts";
import { runCurl } from "./shell.ts";

const P = "/api/projects/maths-assistant";
/** Prometheus's, and the name of a step in a Bedrock log. */
const NO_API_ROUTES = ["/metrics", "/path"];
const PASS = '{"reason": "It is right.", "verdict": "pass"}';
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** What the examples name, and the pages do not show. */
const FILES = {
  "cases.csv": "question,expected\n49 - 97,-48\n",
  "receipt.png": Buffer.from(PIXEL, "base64"),
  "policies/leave.md": "Leave lasts 25 days.",
};

describe("whole suites", () => {
  async function run({ value, page }) {
    const model = await startModelServer(({ body }) => (body.response_format ? PASS : "It is -48."));
    const own = blocksFor("file").filter((block) => block.page === page);
    const files = { ...FILES, ...Object.fromEntries(own.map((block) => [block.file, block.value])) };
    const workspace = await createWorkspace({ env: model.env, files: { ...files, "example.yaml": value } });
    expect(value, "An example that is run must name no server").not.toMatch(/https?:/);
    for (const { file, place } of own) {
      const isUsed = blocksFor("suite").some((suite) => suite.page === page && suite.value.includes(file));
      expect(isUsed, `No suite uses ${place}`).toBe(true);
    }
    const { json } = await workspace.run(["run", "example.yaml", "--json"]);
    return json.runs?.length > 0 && json.runs.every(({ total, errors }) => total > 0 && errors === 0)
      ? "ran"
      : json;
  }

  test.each(blocksFor("suite"))("$place runs with no error", async (block) => {
    expect(await run(block)).toBe("ran");
  });

  test("one that reads a column that is not there does not", async () => {
    const value = 'cases: cases.csv\napps: [{ model: any, prompt: "{{ questoin }}" }]';
    expect(JSON.stringify(await run({ value }))).toContain("questoin");
  });
});

describe("on the example project", () => {
  let workspace;
  let server;
  let model;

  beforeAll(async () => {
    model = await startModelServer(() => PASS);
    workspace = await createWorkspace({ env: model.env, files: FILES });
    server = await workspace.serve({ args: ["--example"] });
  });

  const command = (...args) => workspace.run([...args, "--project", "maths-assistant"]);

  test("the sample comparison is what compare prints", async () => {
    const { items } = await server.api.get(`${P}/runs`);
    const firstRunOf = (wanted) => items.findLast(({ version }) => version === wanted).id;
    const { stdout } = await command("compare", firstRunOf(2), firstRunOf(3));
    for (const { value, place } of blocksFor("comparison")) {
      for (const line of value.split("\n").filter((one) => !one.startsWith("$")))
        expect(stdout, place).toContain(line.trim());
    }
  });

  test("the commands' JSON has the fields that are shown", async () => {
    const [{ value }] = blocksFor("json shapes");
    const [run, compared, calibrated, result] = value
      .split(/^\/\/.*$/m)
      .slice(1)
      .map((text) => JSON.parse(text));
    const exported = await command("export", "run", "3");
    for (const [shown, real] of [
      [run.runs[0], await server.api.get(`${P}/runs/3`)],
      [compared, (await command("compare", "2", "3", "--json")).json],
      [calibrated, (await command("calibrate", "3", "--check", "number", "--json")).json],
      [result, parseLines(exported.stdout)[0]],
    ]) {
      expect(Object.keys(real)).toEqual(expect.arrayContaining(Object.keys(shown)));
    }
  });

  test("the filters are understood, and the saved Bedrock call is imported", async () => {
    await server.api.post(`${P}/logs`, {
      logs: [{ input: "A refund?", output: "No.", metadata: { plan: "pro" } }],
    });
    const statusOf = async (filter) =>
      (await server.api.request("GET", `${P}/logs?${new URLSearchParams({ filter })}`)).status;
    for (const filter of blocksFor("filters")[0].value.split("\n"))
      expect(await statusOf(filter), filter).toBe(200);
    expect(await statusOf("score <")).toBe(400);

    workspace.write("calls.jsonl", blocksFor("bedrock call")[0].value);
    await workspace.run(["import", "logs", "calls.jsonl", "--project", "shop"]);
    expect((await server.api.get("/api/projects/shop/logs")).items).toMatchObject([{ output: "Noon." }]);
  });

  test("every route that is named is in the OpenAPI document", async () => {
    const { paths } = await server.api.get("/api/openapi.json");
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => RegExp(`^${method} ${path.replace(/\{.*?\}/g, "[^/]+")}$`, "i")),
    );
    function faultsOf({ type, value }) {
      const [, method, path] = (type === "inlineCode" && value.match(/^([A-Z]{3,6}) (P?\/[^\s?]*)/)) || [];
      if (!method || NO_API_ROUTES.includes(path)) return [];
      const named = [path, P + path.replace(/^P/, "")].map((whole) => `${method} ${whole}`);
      return routes.some((route) => named.some((one) => route.test(one))) ? [] : [`${value} is no route`];
    }
    expect(faultsIn(NODES, faultsOf)).toEqual([]);
    expect(faultsIn(nodesOf("page", "`GET P/gone`, `PUT P/logs`"), faultsOf)).toHaveLength(2);
  });

  test.skipIf(!HAS_CURL)("every curl example succeeds", async () => {
    const tutor = { name: "tutor", model: "any" };
    workspace.write("shop.yaml", { project: "shop", name: "arithmetic", cases: "cases.csv", apps: [tutor] });
    await workspace.run(["run", "shop.yaml"]);
    await workspace.run(["apply", "shop.yaml", "--label", "production"]);
    const [{ id }] = (await server.api.get(`${P}/logs?limit=1`)).items;
    const [{ number }] = (await server.api.get(`${P}/runs?limit=1`)).items;
    // So that the run which an example starts is still there to be cancelled.
    model.handler = () => ({ text: PASS, delay: 30_000 });

    const place = { url: server.url, cwd: workspace.folder };
    for (const block of blocksFor("curl")) {
      const script = block.value
        .replace('"logId": "…"', `"logId": "${id}"`)
        .replaceAll("/runs/7", `/runs/${number + 1}`);
      const { status, stdout, stderr } = await runCurl(script, place);
      expect.soft(status, `${block.place}: ${stderr}${stdout.slice(-500)}`).toBe(0);
      expect.soft(stdout, block.place).not.toMatch(/"rejected":\[\{/);
    }
    expect((await runCurl("curl http://127.0.0.1:4700/api/gone\ntrue", place)).status).not.toBe(0);
  });
});
