import { expect, test } from "vitest";
import { startSite } from "../knowledge/support.ts";
import { checkOf, eventually, logsOf, P, verdict } from "../live/support.ts";
import { metricOf } from "../operating/support.ts";
import { startModelServer } from "../support/model-server.ts";
import { addressOf } from "../support/processes.ts";
import { createWorkspace } from "../support/workspace.ts";

const LOGS = 40;
const TOKEN = "a-token-for-prometheus";
const note = process.env.THUMBWHEEL_TEST_POSTGRES ? "" : " (skipped: there is no PostgreSQL)";

test.skipIf(note)(
  `with no server up, two workers do live checks, schedules and crawls, each once${note}`,
  { timeout: 180_000 },
  async () => {
    const model = await startModelServer(({ body }) => (body.model === "judge" ? verdict(true) : "At 9."));
    const callsTo = (name) => model.requests.filter(({ body }) => body.model === name).length;
    const site = await startSite({ "/": "<p>We open at 9." });
    const crawls = () => site.requests.filter(({ path }) => path === "/").length;
    const knowledge = [{ source: { web: { urls: [site.url] } }, refresh_schedule: "@every 2h" }];
    const workspace = await createWorkspace({
      database: "postgres",
      env: { ...model.env, THUMBWHEEL_METRICS_TOKEN: TOKEN },
      files: {
        "hours.eval.yaml": {
          name: "hours",
          cases: ["When do you open?", "Are you open at 8?"],
          apps: [{ name: "help", model: "small", knowledge }],
          checks: [{ contains: "9" }],
        },
        "logs.jsonl": logsOf("chat", LOGS).logs,
      },
    });
    await workspace.run(["run", "hours.eval.yaml"]);
    const first = await workspace.serve();
    const check = { name: "polite", judge: "Polite." };
    await first.api.post(`${P}/live/checks`, { check, judge: { model: "judge" } });
    await first.api.post(`${P}/schedules`, { app: "help", dataset: "hours", when: "@every 6h" });
    await first.stop();

    await workspace.run(["import", "logs", "logs.jsonl"]);
    await workspace.query("update schedules set next_at = '2020-01-01'");
    await workspace.query("update knowledge_crawls set crawled_at = '2020-01-01'");
    const workers = [1, 2].map(() => workspace.spawn(["worker", "--port", "0"]));
    const urls = await Promise.all(workers.map(addressOf));
    await eventually(() =>
      workspace.query(`select
        (select count(*)::int from scores where name = 'polite') as scores,
        (select count(*)::int from schedules where base_run_id is not null) as concluded,
        (select count(*)::int from knowledge_crawls where crawled_at > '2021-01-01') as crawled,
        (select count(*)::int from unindexed_logs) as unindexed`),
    ).toEqual([{ scores: LOGS, concluded: 1, crawled: 1, unindexed: 0 }]);

    const judging = 'thumbwheel_job_seconds_count{name="live-judge",outcome="done"}';
    const turns = () =>
      Promise.all(urls.map((url) => metricOf(url, judging, { authorization: `Bearer ${TOKEN}` })));
    await eventually(turns).toContainEqual(expect.any(Number));
    expect((await fetch(`${urls[0]}/metrics`)).status).toBe(401);
    expect(await (await fetch(`${urls[0]}/api/health`)).json()).toEqual({ ok: true });

    const { api } = await workspace.serve();
    expect((await checkOf(api, "polite")).week).toMatchObject({ passed: LOGS, waiting: 0 });
    expect((await api.get(`${P}/runs`)).items).toMatchObject([
      { name: expect.stringContaining("(scheduled)"), passed: 2 },
      { number: 1 },
    ]);
    expect([callsTo("judge"), callsTo("small"), crawls()]).toEqual([LOGS, 4, 2]);
    for (const { status, stderr } of await Promise.all(workers.map((worker) => worker.kill())))
      expect([status, stderr]).toEqual([0, expect.not.stringContaining("ERROR")]);
  },
);
