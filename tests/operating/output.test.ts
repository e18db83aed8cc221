import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createKey, withKey } from "../support/sign-in.ts";
import { createWorkspace, describeOnBothDatabases, parseLines } from "../support/workspace.ts";
import { LOGS, metricOf } from "./support.ts";

const TOKEN = "a-token-for-prometheus";

describeOnBothDatabases("a server's output and metrics", (database) => {
  test("say what happened, with no secret and nothing that a user wrote", async () => {
    const model = await startModelServer(({ headers, prompt }) => ({
      status: 401,
      error: { message: `${headers.authorization} may not ask ${prompt}` },
    }));
    const env = {
      ...model.env,
      THUMBWHEEL_LOG_FORMAT: "json",
      THUMBWHEEL_LOG_LEVEL: "debug",
      THUMBWHEEL_METRICS_TOKEN: TOKEN,
      THUMBWHEEL_PUBLIC_URL: "https://thumbwheel.example.com",
    };
    const workspace = await createWorkspace({ database, env });
    const key = await createKey(workspace, "default", "write");
    const server = await workspace.serve();
    const { url } = server;
    const api = withKey(url, key);
    const log = {
      id: "private-id",
      userId: "private-user",
      input: "private question",
      output: "private answer",
    };

    await api.post(LOGS, { logs: [log] });
    await api.get(`${LOGS}/private-id`);
    await api.get(`${LOGS}?q=private`);
    await api.request("GET", "/api/private-path");
    await api.request("POST", "/api/session", { email: "private@example.com", password: "private password" });
    const chat = { model: "private-model", messages: [{ role: "user", content: "private chat" }] };
    await api.request("POST", "/v1/chat/completions", chat);
    // The error of a failed query holds its parameters.
    await workspace.query("alter table scores rename to scores_gone");
    const scored = { ...log, id: "private-other", scores: [{ name: "private score", value: 1 }] };
    expect((await api.request("POST", LOGS, { logs: [scored] })).status).toBe(500);
    await workspace.query("alter table scores_gone rename to scores");

    const scraper = { authorization: `Bearer ${TOKEN}` };
    const ingest = 'route="POST /api/projects/:project/logs"';
    for (const status of [200, 500])
      expect(await metricOf(url, `thumbwheel_requests_total{${ingest},status="${status}"}`, scraper)).toBe(1);
    expect(await metricOf(url, `thumbwheel_request_seconds_count{${ingest}}`, scraper)).toBe(2);
    await expect
      .poll(() => metricOf(url, 'thumbwheel_job_seconds_count{name="index-logs",outcome="done"}', scraper))
      .toBeGreaterThan(0);
    for (const client of [server.api, api])
      expect((await client.request("GET", "/metrics")).status).toBe(401);
    const { body: metrics } = await withKey(url, TOKEN).request("GET", "/metrics");
    expect(metrics).toContain("process_resident_memory_bytes");

    const { stdout, stderr } = await server.stop();
    expect(parseLines(stderr)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ level: "info", url, time: expect.stringMatching(/^\d{4}-.*Z$/) }),
        expect.objectContaining({
          level: "debug",
          route: "GET /api/projects/:project/logs/:log",
          status: 200,
        }),
        expect.objectContaining({
          level: "error",
          route: "POST /api/projects/:project/logs",
          error: expect.objectContaining({ message: expect.stringContaining("scores") }),
        }),
      ]),
    );
    // A folder may be named /private on macOS, in a stack.
    expect(stdout + stderr + metrics).not.toMatch(/private[^/]/);
    for (const secret of [key, TOKEN, model.env.OPENAI_API_KEY])
      expect(stderr + metrics).not.toContain(secret);
  });
});

test("a level that does not exist is refused", async () => {
  const workspace = await createWorkspace();
  const { status, stderr } = await workspace.run(["serve", "--port", "0"], {
    env: { THUMBWHEEL_LOG_LEVEL: "loud" },
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining("info, debug, warn, error")]);
});
