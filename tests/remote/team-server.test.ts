import { existsSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { serveWithAccounts } from "../support/sign-in.ts";
import { createWorkspace, parseLines } from "../support/workspace.ts";
import { checkout, listen, P, PROJECT, startProxy } from "./support.ts";

const SERVER_SECRET = "only-the-server-has-this";
const VERDICT = JSON.stringify({ reason: "Kind.", verdict: "pass" });

let host, team, ci, serversModel;

const suiteOf = (name, rest) => ({
  ...{ project: PROJECT, name, apps: [{ name, model: "small" }], checks: [{ contains: "{{ input }}" }] },
  cases: ["a", "b", "c", "d"].map((id) => ({ id, input: `say ${id}` })),
  ...rest,
});

const runsOf = async (dataset) => (await ci.get(`${P}/runs?dataset=${dataset}`)).items;

beforeAll(async () => {
  serversModel = await startModelServer(() => VERDICT);
  host = await createWorkspace({ env: { ...serversModel.env, SHARED_TOKEN: SERVER_SECRET } });
  team = await serveWithAccounts(host, { project: PROJECT });
  ci = await team.key("write", { name: "ci" });
});

describe("checkouts at different paths", () => {
  test("share a dataset, the cache and an unfinished run, and a second file is still refused", async () => {
    const model = await startModelServer(({ prompt }) => (prompt === "say c" ? { status: 401 } : prompt));
    const files = { "evals/a.eval.yaml": suiteOf("shared", { concurrency: 1 }) };
    const [first, second] = [
      await checkout({ ...model.env, ...ci.env }, files),
      await checkout({ ...model.env, ...ci.env }, files),
    ];
    expect((await first.run(["run", "evals"])).status).toBe(2);

    model.handler = ({ prompt }) => prompt;
    model.requests.length = 0;
    const resumed = await second.run(["run", "a.eval.yaml", "--resume", "--json"], { cwd: "evals" });
    expect(resumed.json.runs).toMatchObject([{ total: 4, passed: 4, suiteFile: "evals/a.eval.yaml" }]);
    expect((await first.run(["run", "evals", "--json"])).json.runs).toMatchObject([{ cached: 4 }]);
    expect(model.requests.map(({ prompt }) => prompt)).toEqual(["say c", "say d"]);
    const versions = (await ci.get(`${P}/datasets/shared/versions`)).items;
    expect(versions).toMatchObject([{ author: expect.stringContaining("(key ci)") }]);

    const other = { "b.eval.yaml": suiteOf("shared") };
    second.write(other);
    const refused = await second.run(["run", "b.eval.yaml"]);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("from evals/a.eval.yaml") });
    const renamed = await checkout({ ...model.env, ...ci.env }, other);
    expect((await renamed.run(["run", "b.eval.yaml"])).status).toBe(0);
  });
});

describe("a slip in the settings", () => {
  test("is named, with status 2, before any model is called", async () => {
    const model = await startModelServer();
    const job = await checkout(model.env, { "a.eval.yaml": suiteOf("refused") });
    await team.admin.post("/api/projects", { name: "other" });
    const gone = await listen(() => {});
    gone.close();
    const sent = [];
    const website = await listen(({ url, headers }, response) => {
      sent.push(headers.authorization);
      if (url.startsWith("/old")) response.writeHead(301, { location: "/new" });
      response.end("<h1>Welcome</h1>");
    });
    const [read, ingest] = [await team.key("read"), await team.key("ingest")];
    const slips = [
      [{ THUMBWHEEL_URL: "thumbwheel:4700" }, "no address of a server"],
      [{ THUMBWHEEL_URL: gone.url }, `Nothing answers at ${gone.url}`],
      [{ THUMBWHEEL_URL: website.url }, "not as Thumbwheel does"],
      [{ THUMBWHEEL_URL: `${website.url}/old` }, "a redirect to /new"],
      [{ THUMBWHEEL_API_KEY: "" }, "needs a key. Set THUMBWHEEL_API_KEY"],
      [{ THUMBWHEEL_API_KEY: "tw_mistyped" }, "refuses THUMBWHEEL_API_KEY"],
      [read.env, "A key with the scope read cannot change"],
      [ingest.env, "A key with the scope ingest cannot read"],
      [
        (await team.key("write", { project: "other" })).env,
        'This key is for the project "other", not "maths"',
      ],
    ];
    for (const [env, words] of slips) {
      const { status, json } = await job.run(["run", "a.eval.yaml", "--json"], {
        env: { ...ci.env, ...env },
      });
      expect([status, json.error.message]).toEqual([2, expect.stringContaining(words)]);
    }
    expect(model.requests).toEqual([]);
    expect(sent).toEqual([undefined, undefined]);
    expect(await runsOf("refused")).toEqual([]);

    expect((await job.run(["label", "list"], read)).status).toBe(0);
    expect((await job.run(["label", "list"], ingest)).stderr).toContain("the scope read or write");
    expect((await job.run(["label", "list", "--project", "other"], ci)).stderr).toContain("This key is for");
    for (const command of [
      ["backup", "copy.db"],
      ["keys", "list"],
      ["users", "list"],
    ]) {
      const result = await job.run(command, ci);
      expect(result).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("opens the database itself"),
      });
    }
    expect(existsSync(job.path(".thumbwheel"))).toBe(false);

    const older = { headers: { "x-thumbwheel-version": "0.0.1" } };
    const { body } = await ci.request("POST", `${P}/cli/reads/read-labels`, {}, older);
    expect(body.error.message).toContain("and this command is 0.0.1");
  });
});

describe("on a bad day", () => {
  test("a busy server and lost replies leave one run, with one result for each case", async () => {
    const model = await startModelServer();
    const now = { "retry-after": "0" };
    const faults = {
      "start-runs": [{ status: 503, headers: now }, { losesReply: true }],
      "save-results": [{ losesReply: true }, { status: 429, headers: now }, { status: 502 }],
      "end-run": [{ losesReply: true }],
      "move-label-back": [{ losesReply: true }],
    };
    const proxy = await startProxy(team.url, ({ operation }) => faults[operation]?.shift());
    const env = { ...model.env, ...ci.env, THUMBWHEEL_URL: proxy.url };
    const job = await checkout(env, { "a.eval.yaml": suiteOf("flaky") });

    const { status, stderr } = await job.run(["run", "a.eval.yaml", "--repeats", "2"]);

    expect([status, stderr]).toEqual([0, expect.stringContaining("Trying again")]);
    expect(await runsOf("flaky")).toMatchObject([{ status: "finished", total: 8, passed: 8 }]);
    expect(model.requests).toHaveLength(8);

    // A second rollback would go back twice.
    expect((await job.run(["label", "rollback", "flaky"])).stderr).toContain("It may have been done");
    expect(proxy.seen.filter(({ operation }) => operation === "move-label-back")).toHaveLength(1);
    expect(Object.values(faults).flat()).toEqual([]);
  });

  test("a batch that is too large is split, and a result that is too large alone is named", async () => {
    let limit = 30_000;
    const tooLarge = ({ operation, body }) => operation === "save-results" && body.length > limit;
    const proxy = await startProxy(team.url, (call) => (tooLarge(call) ? { status: 413 } : undefined));
    const cases = Array.from({ length: 8 }, (_, n) => ({
      id: `c${n}`,
      input: n,
      old: `${n}`.repeat(10_000),
    }));
    const suite = { project: PROJECT, name: "large", cases, apps: [{ recorded: "old" }] };
    const job = await checkout({ ...ci.env, THUMBWHEEL_URL: proxy.url }, { "a.eval.yaml": suite });

    const { json } = await job.run(["run", "a.eval.yaml", "--json"]);

    expect(proxy.seen.some(tooLarge)).toBe(true);
    const results = parseLines((await job.run(["export", "run", json.runs[0].id])).stdout);
    expect(results.map(({ output }) => output)).toEqual(cases.map(({ old }) => old));
    limit = 5000;
    const stopped = await job.run(["run", "a.eval.yaml"]);
    expect(stopped).toMatchObject({ status: 2, stderr: expect.stringContaining('The result of case "c0"') });
  });
});

describe("what a job has stored", () => {
  test("is served with its suite's prices, retries and input column", async () => {
    const suite = suiteOf("tuned", {
      cases: { file: "cases.csv", input: "ticket" },
      apps: [{ name: "tuned", model: "small", prompt: "Ticket: {{ ticket }}" }],
      prices: { small: { input: 1, output: 1 } },
      retries: 0,
    });
    const job = await checkout(ci.env, { "a.eval.yaml": suite, "cases.csv": "ticket\nHelp\n" });
    const apply = async () => (await job.run(["apply", "a.eval.yaml", "--json"])).json.apps[0].changes;
    expect(await apply()).toEqual(["version"]);
    const chat = { model: "tuned", messages: [{ role: "user", content: "Hello" }] };

    await ci.post("/v1/chat/completions", chat);
    expect(serversModel.requests.at(-1).prompt).toBe("Ticket: Hello");
    expect((await ci.get(`${P}/logs?limit=1`)).items[0].cost).toBeGreaterThan(0);

    const { handler } = serversModel;
    serversModel.handler = () => ({ status: 500 });
    serversModel.requests.length = 0;
    expect((await ci.request("POST", "/v1/chat/completions", chat)).status).toBe(502);
    serversModel.handler = handler;
    expect(serversModel.requests).toHaveLength(1);
    job.write("a.eval.yaml", { ...suite, retries: 1 });
    expect([await apply(), await apply()]).toEqual([["setting"], []]);
  });

  test("gets none of the server's secrets, reaches no host and runs no code there", async () => {
    const jobsModel = await startModelServer(() => VERDICT);
    const suite = suiteOf("held", {
      providers: { own: { base_url: jobsModel.url, api_key: "${SHARED_TOKEN}" } },
      apps: [
        { name: "modelled", model: "small", provider: "own" },
        {
          name: "called",
          http: { url: jobsModel.url, headers: { authorization: "${SHARED_TOKEN}" }, body: {} },
        },
        { name: "coded", command: "echo ran > ran.txt" },
      ],
      judge: { model: "small", provider: "own" },
      checks: [{ name: "tone", judge: "Is polite." }],
    });
    const worded = suiteOf("worded", { checks: [{ name: "tone", judge: "Is not ${SHARED_TOKEN}." }] });
    const env = { ...jobsModel.env, ...ci.env, SHARED_TOKEN: "only-the-job-has-this" };
    const proxy = await startProxy(team.url);
    const job = await checkout(
      { ...env, THUMBWHEEL_URL: proxy.url },
      { "a.eval.yaml": suite, "b.eval.yaml": worded },
    );
    const { runs } = (await job.run(["run", "a.eval.yaml", "b.eval.yaml", "--json"])).json;
    const applied = await job.run(["apply", "a.eval.yaml", "--label", "production"]);
    expect(applied).toMatchObject({ status: 0, stderr: expect.stringContaining('needs the provider "own"') });
    const sent = proxy.seen.map(({ body }) => body).join();
    expect(sent).toContain("${SHARED_TOKEN}");
    for (const secret of [env.SHARED_TOKEN, env.OPENAI_API_KEY]) expect(sent).not.toContain(secret);
    jobsModel.requests.length = 0;

    const messages = [{ role: "user", content: "Hello" }];
    const refusalOf = async (path, body) => (await ci.request("POST", path, body)).body.error?.message;
    for (const [app, words] of [
      ["modelled", 'no provider "own"'],
      ["called", "thumbwheel.yaml"],
      ["coded", "--suite"],
    ]) {
      expect(await refusalOf("/v1/chat/completions", { model: app, messages })).toContain(words);
      expect(await refusalOf(`${P}/runs`, { app, dataset: "held" })).toContain(words);
    }
    const edit = { check: "tone", wording: "Is kind." };
    expect(await refusalOf(`${P}/runs/${runs[0].id}/rescore`, edit)).toContain('no provider "own"');
    const finished = async ({ id }) => {
      await expect.poll(async () => (await ci.get(`${P}/runs/${id}`)).status).toBe("finished");
      return id;
    };
    const onServer = await finished(
      await ci.post(`${P}/runs`, { app: "worded", dataset: "worded", checks: worded.checks }),
    );
    for (const id of [runs[3].id, onServer])
      await finished(await ci.post(`${P}/runs/${id}/rescore`, { check: "tone" }));

    expect(JSON.stringify(serversModel.requests)).toContain("Is not ${SHARED_TOKEN}.");
    expect(JSON.stringify(serversModel.requests)).not.toContain(SERVER_SECRET);
    expect(jobsModel.requests).toEqual([]);
    expect([job, host].map(({ path }) => existsSync(path("ran.txt")))).toEqual([true, false]);
  });

  test("is closed to another project's key, whichever of its requests is sent again", async () => {
    const model = await startModelServer();
    const proxy = await startProxy(team.url);
    const cases = [{ input: "CONFIDENTIAL", checks: [{ contains: "no" }], attachments: ["note.txt"] }];
    const files = { "a.eval.yaml": suiteOf("private", { cases, checks: [] }), "note.txt": "CONFIDENTIAL" };
    const job = await checkout({ ...model.env, ...ci.env, THUMBWHEEL_URL: proxy.url }, files);
    const [{ id }] = (await job.run(["run", "a.eval.yaml", "--json", "--html", "r.html"])).json.runs;
    for (const line of [
      `run a.eval.yaml --baseline ${id}`,
      `rescore ${id} a.eval.yaml`,
      `compare ${id} ${id}`,
    ])
      await job.run(line.split(" "));
    await team.admin.post("/api/projects", { name: "rival" });
    const rival = await team.key("write", { project: "rival" });
    const before = await runsOf("private");

    const sentAgain = new Set();
    for (const { kind, operation, body } of proxy.seen.filter(({ kind }) => /reads|writes/.test(kind))) {
      const path = `/api/projects/rival/cli/${kind}/${operation}`;
      if (operation === "save-replies") continue;
      const reply = await rival.request("POST", path, JSON.parse(body));
      const isEmpty = JSON.stringify(reply.body.value ?? []) === "[]" || operation === "lacking-attachments";
      expect([operation, reply.status === 404 || (reply.status === 200 && isEmpty)]).toEqual([
        operation,
        true,
      ]);
      sentAgain.add(operation);
    }
    expect(sentAgain.size).toBeGreaterThan(20);
    expect(await runsOf("private")).toEqual(before);

    const viewer = await team.key("read");
    const asRead = await viewer.request("POST", `${P}/cli/reads/drop-label`, { app: "private", label: "x" });
    expect(asRead.body.error.message).toBe("This server has no operation reads/drop-label.");
  });
});

test("Ctrl-C ends a command that waits for a silent server", async () => {
  let waiting;
  const { url } = await listen(() => waiting.kill("SIGINT"));
  const workspace = await createWorkspace({ env: { THUMBWHEEL_URL: url } });
  workspace.write("cases.csv", "input\nHello\n");
  waiting = workspace.spawn(["import", "cases", "cases.csv", "--dataset", "greetings"], { fresh: true });
  expect((await waiting.finished).signal).toBe("SIGINT");
}, 20_000);
