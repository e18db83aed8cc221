import { expect, test } from "vitest";
import { Masker } from "../../server/logs/masking/masker.ts";
import { chat, requestOf, span, traceId } from "../otel/support.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { bytesMatching, countOf, logIds, P, tablesHolding } from "./support.ts";

const DETAILS = /zebra|555.0132|4111.1111|hunter22/;
const SAID = "I am zebra@example.com, 415-555-0132, 4111 1111 1111 1111, password: hunter22";
const MASKED = "I am [email], [phone], [card], password: [key]";
const USER = "ann@example.com";

describeOnBothDatabases("masking at ingest", (database) => {
  test("covers every way in, for the project that asks", async () => {
    const model = await startModelServer();
    const files = {
      "logs.jsonl": [{ id: "imported", input: SAID, output: SAID, note: SAID }],
      "echo.eval.yaml": { cases: [{ input: "Hi" }], apps: [{ name: "echo", model: "any" }] },
    };
    const workspace = await createWorkspace({ database, files, env: model.env });
    expect((await workspace.run(["apply", "echo.eval.yaml", "--label", "production"])).status).toBe(0);
    const { api } = await workspace.serve();
    const log = (id) => api.get(`${P}/logs/${id}`);
    expect(await api.get(`${P}/settings/data`)).toEqual({ retentionDays: null, mask: [] });
    await api.patch(`${P}/settings/data`, { mask: ["email", "phone", "card", "key"] });

    const sent = {
      ...{
        id: "sent",
        userId: USER,
        input: [{ role: "user", content: SAID }],
        output: SAID,
        error: SAID,
        extra: SAID,
      },
      metadata: { "zebra@example.com": 1, phone: 4155550132 },
      variables: { context: SAID },
      steps: [
        { kind: "tool", name: "find", input: { q: SAID }, output: SAID, error: SAID, attributes: { SAID } },
      ],
      scores: [{ name: "tone", value: 1, reason: SAID }],
    };
    await api.post(`${P}/logs`, { logs: [sent] });
    await api.post(`${P}/logs/sent/scores`, { scores: [{ name: "later", value: 1, reason: SAID }] });
    await api.post(`${P}/feedback`, {
      logId: "sent",
      userId: USER,
      verdict: "down",
      comment: SAID,
      correction: SAID,
    });
    await api.post(`${P}/flags`, { logId: "sent", reason: SAID });
    expect(await log("sent")).toMatchObject({
      ...{
        userId: USER,
        input: [{ content: MASKED }],
        output: MASKED,
        steps: [{ name: "find", output: MASKED }],
      },
      metadata: { "[email]": 1, phone: "[phone]", extra: MASKED },
      scores: [{ reason: MASKED }, { reason: MASKED }, { reason: MASKED, correction: MASKED }],
    });

    await workspace.run(["import", "logs", "logs.jsonl"]);
    expect(await log("imported")).toMatchObject({ input: MASKED, output: MASKED });

    // The model and the caller get the real thing, from the gateway and from a served app.
    for (const name of ["upstream/any", "echo"]) {
      const request = { model: name, messages: [{ role: "user", content: SAID }] };
      const { body, headers } = await api.request("POST", "/v1/chat/completions", request);
      expect(body.choices[0].message.content).toBe(SAID);
      await expect.poll(async () => (await log(headers.get("x-thumbwheel-log-id"))).output).toBe(MASKED);
    }

    // A span that waits, one that makes the log, and one that joins it.
    const resource = { "service.name": "shop", "host.owner": SAID };
    const send = (one) => api.post("/v1/traces", requestOf([one], resource));
    await send(span(2, `SELECT ${SAID}`, { "db.statement": SAID, "user.id": USER }, { parent: 1 }));
    expect(await countOf(workspace, "waiting_spans")).toBe(1);
    expect(await tablesHolding(workspace, DETAILS)).toEqual([]);
    await send(span(3, "chat", chat(SAID, SAID), { parent: 1 }));
    await send(span(1, "POST", { "http.body": SAID }));
    expect(await log(traceId(1))).toMatchObject({
      userId: USER,
      output: MASKED,
      usage: { inputTokens: 100 },
      steps: [{}, {}, {}],
    });

    expect(await logIds(api, "q=email")).toHaveLength(5);
    expect(await tablesHolding(workspace, DETAILS)).toEqual([]);
    if (database === "sqlite") expect(bytesMatching(workspace.databaseLocation, DETAILS)).toEqual([]);

    const stored = async (project, id) => {
      await api.post(`${project}/logs`, { logs: [{ id, input: SAID }] });
      return (await api.get(`${project}/logs/${id}`)).input;
    };
    expect(await stored("/api/projects/other", "a")).toBe(SAID);
    await api.patch(`${P}/settings/data`, { mask: ["card"] });
    expect(await stored(P, "b")).toBe(SAID.replace("4111 1111 1111 1111", "[card]"));
    await api.patch(`${P}/settings/data`, { mask: [] });
    expect(await stored(P, "c")).toBe(SAID);
    expect((await api.get(`${P}/audit-events`)).items[0]).toMatchObject({
      action: "masking.set",
      target: "nothing",
      detail: { was: "card" },
    });
    expect((await api.request("PATCH", `${P}/settings/data`, { mask: ["name"] })).status).toBe(400);
  });
});

test("JSON that is held as text is masked after an escape, and stays JSON", () => {
  const text = JSON.stringify({ note: `Mail:\nann@example.com\n415-555-0132\tsk-${"a1".repeat(10)}` });
  expect(JSON.parse(new Masker().text(text))).toEqual({ note: "Mail:\n[email]\n[phone]\t[key]" });
});
