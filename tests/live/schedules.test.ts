import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { eventually, P, SECRET, startReceiver } from "./support.ts";

describeOnBothDatabases("a schedule", (database) => {
  test("runs what is deployed, makes up a missed time once, and alerts", { timeout: 180_000 }, async () => {
    const model = await startModelServer(({ body, prompt }) => (body.model === "good" ? prompt : "No idea."));
    const receiver = await startReceiver();
    const suiteWith = (name) => ({
      name: "echo",
      cases: Array.from({ length: 8 }, (_, index) => ({ input: `Say ${index}` })),
      apps: [{ name: "tutor", model: name }],
      checks: [{ contains: "Say" }],
    });
    const workspace = await createWorkspace({
      database,
      env: { ...model.env, HOOK: SECRET },
      files: {
        "good.yaml": suiteWith("good"),
        "bad.yaml": suiteWith("bad"),
        "thumbwheel.yaml": receiver.config,
      },
    });
    await workspace.run(["run", "good.yaml"]);
    await workspace.run(["apply", "good.yaml", "--label", "production"]);
    let server = await workspace.serve();
    const live = () => server.api.get(`${P}/live`);
    const wanted = { app: "tutor@production", dataset: "echo" };
    const refusal = async (body) =>
      (await server.api.request("POST", `${P}/schedules`, { ...wanted, ...body })).body.error.message;
    expect(await refusal({ when: "@every 5m" })).toContain("runs must be at least 60 minutes apart");
    expect(await refusal({ when: "@daily", app: "tutor@staging" })).toContain('no label "staging"');
    await server.api.patch(`${P}/settings/live`, { webhook: receiver.webhook });
    const { id } = await server.api.post(`${P}/schedules`, { ...wanted, when: "@every 6h" });

    // While a run is under way, no other can be started.
    const answer = model.handler;
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    model.handler = (request) => held.then(() => answer(request));
    await server.api.post(`${P}/schedules/${id}/trigger`);
    await eventually(live).toMatchObject({ schedules: [{ running: { number: 2 } }] });
    expect((await server.api.request("POST", `${P}/schedules/${id}/trigger`)).status).toBe(409);
    release();
    await eventually(live).toMatchObject({ schedules: [{ running: null, last: { verdict: null } }] });
    expect(model.requests, "none from the cache").toHaveLength(16);

    await server.stop();
    await workspace.run(["apply", "bad.yaml", "--label", "production"]);
    await workspace.query(`update schedules set next_at = ${database === "sqlite" ? 0 : "'2020-01-01'"}`);
    server = await workspace.serve();
    await eventually(live).toMatchObject({
      schedules: [{ running: null, last: { verdict: "worse", runs: [{ number: 2 }, { number: 3 }] } }],
      alerts: [{ type: "schedule.worse", delivery: "delivered" }],
    });
    expect((await live()).schedules[0].last.text).toContain("It passed 0 of 8 cases.");
    expect(new Date((await live()).schedules[0].nextAt).getTime()).toBeGreaterThan(Date.now());
    expect(receiver.messages()).toMatchObject([{ data: { regressed: 8, new: { version: 2 } } }]);

    model.handler = () => ({ status: 401 });
    receiver.server.handler = () => ({ status: 410, body: {} });
    await server.api.post(`${P}/schedules/${id}/trigger`);
    await eventually(live).toMatchObject({
      schedules: [{ error: expect.stringContaining("Run 4") }],
      alerts: [{ type: "schedule.failed", delivery: "failed", tries: 1 }, {}],
    });
  });
});
