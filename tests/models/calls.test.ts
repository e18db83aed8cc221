import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { numberedCases, SUITE, suiteWorkspace } from "../support/suites.ts";

const checks = [{ equals: "{{ expected }}" }];

test("a call that is told to wait does so, while the others go on", async () => {
  const refusedAt = new Map();
  const waits = [];
  let answeredBeforeFirstRetry = 0;
  const model = await startModelServer(({ prompt }) => {
    if (refusedAt.has(prompt)) waits.push(performance.now() - refusedAt.get(prompt));
    else if (Number(prompt) % 5 === 0) {
      refusedAt.set(prompt, performance.now());
      return { status: 429, headers: { "retry-after": "1" }, error: { code: "rate_limit_exceeded" } };
    } else if (waits.length === 0) answeredBeforeFirstRetry++;
    return prompt;
  });
  const workspace = await suiteWorkspace(
    { cases: numberedCases(200), apps: [{ model: "m" }], checks, concurrency: 2 },
    { env: model.env },
  );
  expect((await workspace.runSuite()).json.runs[0]).toMatchObject({ passed: 200 });
  expect(waits).toHaveLength(40);
  expect(Math.min(...waits)).toBeGreaterThan(950);
  // Had the waiting calls kept their two places, cases 5 and 10 would have held up all after the first 8.
  expect(answeredBeforeFirstRetry).toBeGreaterThan(8);
  expect(model.mostInFlight).toBeLessThanOrEqual(2);
});

test.each([
  [{ status: 401 }, "Check OPENAI_API_KEY"],
  [{ status: 429, error: { code: "insufficient_quota" } }, "Add credit"],
  [{ status: 402 }, "Add credit"],
  [{ status: 400, body: [{ error: { message: "Please pass a valid API key" } }] }, "Check OPENAI_API_KEY"],
  [{ status: 404 }, "Check the model's name"],
])("%j stops the run at once, and it can be resumed", async (refusal, remedy) => {
  const model = await startModelServer(() => refusal);
  const workspace = await suiteWorkspace(
    { cases: numberedCases(50), apps: [{ model: "m" }], checks, concurrency: 2 },
    { env: model.env },
  );
  const stopped = await workspace.runSuite();
  expect(stopped.status).toBe(2);
  expect(stopped.stderr).toContain(remedy);
  expect(stopped.json.runs[0]).toMatchObject({ status: "stopped", errors: 0, remaining: 50 });
  expect(model.requests.length).toBeLessThanOrEqual(2);

  model.handler = ({ prompt }) => prompt;
  expect((await workspace.runSuite("--resume")).json.runs[0]).toMatchObject({
    id: stopped.json.runs[0].id,
    passed: 50,
  });
});

test("a run that stops before its first answer prints the cause, and no empty table", async () => {
  const model = await startModelServer(() => ({ status: 404 }));
  const env = { ...model.env, OPENAI_BASE_URL: new URL(model.url).origin };
  const workspace = await suiteWorkspace({ cases: ["a"], apps: [{ model: "m" }] }, { env });
  const { status, stdout, stderr } = await workspace.run(["run", SUITE]);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/ends in \/v1\.\nNo case was answered/);
});

test("passing faults are retried, and lasting ones are that case's error", async () => {
  const tries = {};
  const model = await startModelServer(({ prompt }) => {
    tries[prompt] = (tries[prompt] ?? 0) + 1;
    const once = (fault) => (tries[prompt] === 1 ? fault : "fine");
    return {
      flaky: once({ status: 503 }),
      dropped: once({ drop: true }),
      slow: { text: "late", delay: 600_000 },
      invalid: { status: 400, error: { message: "Context too long" } },
      html: { body: "<html>Sign in</html>" },
      listed: { status: 400, body: [{ error: { message: "Unknown name" } }] },
      bare: { status: 400, body: { object: "error", message: "Too many tokens" } },
      flagged: { status: 403, error: { message: "m requires moderation. Your input was flagged" } },
      broken: once({ body: { error: { code: 502, message: "The provider is down" } } }),
      parts: {
        text: [
          { type: "thinking", thinking: [] },
          { type: "text", text: "fine" },
        ],
      },
      thinking: { text: "<think>Well", finishReason: "length" },
    }[prompt];
  });
  const cases = [
    "flaky",
    "dropped",
    "slow",
    "invalid",
    "html",
    "listed",
    "bare",
    "flagged",
    "broken",
    "parts",
    "thinking",
  ];
  const workspace = await suiteWorkspace(
    { cases, apps: [{ model: "m" }], retries: 1, timeout: 3 },
    { env: model.env },
  );
  expect((await workspace.results()).map(({ output, error }) => error ?? output)).toEqual([
    "fine",
    "fine",
    expect.stringContaining("No reply within 3 s"),
    expect.stringContaining("Context too long"),
    expect.stringContaining("not a chat completion"),
    expect.stringContaining("HTTP 400: Unknown name."),
    expect.stringContaining("Too many tokens"),
    expect.stringContaining("was flagged"),
    "fine",
    "fine",
    expect.stringContaining("ran out of tokens"),
  ]);
  expect(tries).toMatchObject({ flaky: 2, dropped: 2, slow: 2, invalid: 1, html: 1, flagged: 1, broken: 2 });
  expect(await workspace.query("select 1 from cached_replies")).toHaveLength(4);
});

test("cost comes from the price table or the suite, and is otherwise unknown", async () => {
  const model = await startModelServer(() => ({
    text: "x",
    usage: { prompt_tokens: 1000, completion_tokens: 100 },
  }));
  const apps = ["gpt-4o-mini", "mine", "unheard-of"].map((name) => ({ model: name }));
  const prices = { mine: { input: 2, output: 10 } };
  const workspace = await suiteWorkspace({ cases: ["a", "b"], apps, prices }, { env: model.env });
  const { runs } = (await workspace.runSuite()).json;
  expect(runs.map(({ cost }) => cost)).toEqual([expect.closeTo(0.00042, 8), expect.closeTo(0.006, 8), null]);
  expect(runs[2].usage).toEqual({ inputTokens: 2000, outputTokens: 200 });
});

test("a named provider gets its own key, headers and query, and no secret is stored or printed", async () => {
  const key = "azure-secret-0123456789";
  const model = await startModelServer(({ prompt, headers }) =>
    prompt.endsWith("echo")
      ? `Your key is ${headers["api-key"]}`
      : { status: 400, error: { message: `Bad ${key}` } },
  );
  const suite = {
    cases: ["echo", "fail"],
    providers: {
      azure: {
        base_url: "${AZURE_URL}",
        headers: { "api-key": "${AZURE_KEY}" },
        query: { "api-version": "2024-10-21" },
      },
    },
    apps: [{ model: "m", provider: "azure", prompt: "${GREETING} {{ input }}" }],
  };
  const env = { ...model.env, AZURE_URL: model.url, AZURE_KEY: key, GREETING: "Howdy" };
  const workspace = await suiteWorkspace(suite, { env, database: "sqlite" });
  const { stdout, stderr } = await workspace.run(["run", SUITE]);

  const [request] = model.requests;
  expect(request).toMatchObject({
    path: "/v1/chat/completions?api-version=2024-10-21",
    headers: { "api-key": key },
  });
  expect(request.prompt).toMatch(/^Howdy /);
  expect(request.headers.authorization).toBeUndefined();
  const stored = readdirSync(workspace.path(".thumbwheel"))
    .map((name) => readFileSync(workspace.path(".thumbwheel", name), "latin1"))
    .join("");
  expect(stored).toContain("Your key is ${AZURE_KEY}");
  expect(stored + stdout + stderr).not.toContain(key);
  expect(stored).not.toContain("Howdy");
});
