import { expect, test } from "vitest";
import { chat, requestOf, span, traceId } from "../otel/support.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { attach, bytesMatching, countOf, logIds, P, tablesHolding } from "./support.ts";

// All that is the user's has this in it. The index stores a word without the start that it shares with the last.
const THEIRS = /zebra/i;
const USER = "qzebra@example.com";
const said = (what) => `${what}xzebra`;

const crowd = (from, count) =>
  Array.from({ length: count }, (_, index) => {
    const number = from + index;
    const isTheirs = number % 7 === 0;
    return {
      id: isTheirs ? said(`log${number}`) : `log${number}`,
      userId: isTheirs ? USER : `user${number % 5}`,
      // Some spill over their page.
      input: `${isTheirs ? said(`word${number}`) : "parcel"} `.repeat(number % 49 === 0 ? 2000 : 3),
      output: "Soon.",
      metadata: { plan: "free" },
    };
  });

describeOnBothDatabases("erasing an end user", (database) => {
  test("leaves nothing of theirs, and all of everyone else's", async () => {
    const model = await startModelServer(({ inputs }) => ({ embeddings: inputs.map(() => [1, 0]) }));
    const files = { "thumbwheel.yaml": { themes: { embedding_model: "embedder" } } };
    const workspace = await createWorkspace({ database, files, env: model.env });
    const { api, url } = await workspace.serve();
    const [own, inCase, shared] = [
      await attach(url, said("scan")),
      await attach(url, "a form"),
      await attach(url, "a map"),
    ];
    const ids = { first: said("first"), second: said("second"), promoted: said("promoted") };
    await api.post(`${P}/live/checks`, { check: { name: "polite", not_contains: "Rude" } });
    for (const from of [1, 101, 201]) await api.post(`${P}/logs`, { logs: crowd(from, 100) });
    await api.post(`${P}/logs`, {
      logs: [
        {
          ...{
            id: ids.first,
            userId: USER,
            conversationId: said("chat"),
            input: said("in"),
            output: `Rude ${said("out")}`,
          },
          metadata: { [said("key")]: 1, plan: "paid" },
          variables: { attachments: [own, shared] },
          scores: [{ name: "tone", value: 0, reason: said("reason") }],
        },
        { id: ids.second, conversationId: said("chat"), input: said("turn"), output: "Yes." },
        {
          id: ids.promoted,
          userId: USER,
          conversationId: "room",
          input: "Where?",
          output: "No.",
          variables: { attachments: [inCase] },
        },
        {
          id: "bo",
          userId: "bo",
          conversationId: "room",
          input: "When?",
          output: "No.",
          variables: { attachments: [shared] },
        },
        { id: "nobody", conversationId: "room", input: "Why?", output: "No." },
      ],
    });
    await api.post("/api/projects/other/logs", { logs: [{ id: "elsewhere", userId: "bo", input: "Hello" }] });
    const traces = [
      span(1, "chat", { ...chat(said("asked"), "Yes."), "user.id": USER }),
      span(2, "SELECT", { "db.statement": said("sql"), "user.id": USER }, { trace: 2, parent: 9 }),
      span(3, "SELECT", { "db.statement": said("nameless") }, { trace: 2, parent: 9 }),
      span(4, "SELECT", { "db.statement": "select 1", "user.id": "bo" }, { trace: 3, parent: 9 }),
    ];
    for (const one of traces) await api.post("/v1/traces", requestOf([one]));

    await api.patch(`${P}/settings/feedback`, { powerUsers: [USER, "bo"] });
    await api.post(`${P}/feedback`, { logId: "bo", userId: USER, verdict: "down", comment: "Too short" });
    await api.post(`${P}/feedback`, { logId: "bo", userId: "bo", verdict: "down" });
    const promoted = await api.post(`${P}/datasets/complaints/promotions`, {
      logIds: [ids.promoted, "bo", "nobody"],
    });
    await api.post(`${P}/feedback`, {
      logId: ids.first,
      userId: USER,
      verdict: "down",
      comment: said(database),
    });
    await api.post(`${P}/feedback`, { logId: ids.second, verdict: "down", correction: said("better") });
    await api.post(`${P}/feedback`, {
      logId: said("unsent"),
      userId: USER,
      verdict: "up",
      comment: said("early"),
    });
    await api.post(`${P}/flags`, { logId: ids.second, reason: said("flag") });
    const reviews = [ids.first, "log1"].map((logId) => ({ logId, verdict: "down" }));
    await api.post(`${P}/reviews`, { reviews });
    await expect.poll(() => countOf(workspace, "check_failures")).toBe(1);
    expect(await api.get(`${P}/inbox/themes`)).toMatchObject({ warnings: [] });
    await api.post(`${P}/inbox/dismiss`, { logIds: [ids.second] });
    expect(await logIds(api, `q=${said("word7")}`)).toHaveLength(1);
    expect(await countOf(workspace, "cached_replies")).toBeGreaterThan(0);
    expect(await tablesHolding(workspace, THEIRS)).toEqual(
      expect.arrayContaining(
        "check_failures dismissals feedback flags live_results log_fields logs power_users promotions reviews scores verdicts waiting_spans".split(
          " ",
        ),
      ),
    );
    const others = (await logIds(api)).filter((id) => !THEIRS.test(id) && id !== traceId(1));

    const cases = promoted.cases
      .slice(0, 2)
      .map(({ caseId }) => caseId)
      .sort();
    const held = {
      ...{ logs: 46, feedback: 4, reviews: 1, attachments: 1 },
      cases: cases.map((caseId) => ({ dataset: "complaints", caseId, archived: false })),
    };
    expect(await api.post(`${P}/erasures/preview`, { userId: USER })).toEqual(held);
    const erasure = await api.post(`${P}/erasures`, { userId: USER });
    expect(erasure).toMatchObject({ ...held, wiped: database === "sqlite" });

    if (database === "sqlite") expect(bytesMatching(workspace.databaseLocation, /\w{0,12}zebra/)).toEqual([]);
    expect(await tablesHolding(workspace, THEIRS)).toEqual([]);
    expect(await logIds(api)).toEqual(others);
    expect(await logIds(api, "q=parcel")).toHaveLength(258);
    expect(await countOf(workspace, "cached_replies")).toBe(0);
    expect(await workspace.query("select trace_id from waiting_spans")).toEqual([{ trace_id: traceId(3) }]);
    expect(await countOf(workspace, "verdicts")).toBe(2);
    expect((await api.get(`${P}/log-fields`)).metadata).toEqual(["plan"]);
    expect((await api.get(`${P}/logs/bo/feedback`)).feedback).toMatchObject([{ userId: "bo" }]);
    const statusOf = async ({ hash }) => (await api.request("GET", `${P}/attachments/${hash}`)).status;
    expect(await Promise.all([own, inCase, shared].map(statusOf))).toEqual([404, 200, 200]);
    expect((await api.get(`${P}/datasets/complaints/cases`)).items).toHaveLength(3);
    expect((await api.get(`${P}/audit-events`)).items[0]).toMatchObject({
      action: "end-user.erase",
      target: `erasure ${erasure.id}`,
      detail: { logs: 46, cases: cases.map((id) => `complaints/${id}`).join(", ") },
    });

    // The command, beside the server.
    const dry = await workspace.run(["erase", "bo", "--dry-run"]);
    expect(dry.stdout).toMatch(
      /^This would erase 2 logs, 1 piece of feedback.*\n2 cases made from them are not erased/,
    );
    expect((await workspace.run(["erase", "bo", "--json"])).json).toMatchObject({
      logs: 2,
      wiped: database === "sqlite",
    });
    expect((await workspace.run(["erase", "bo"])).stdout).toContain(
      "Nothing in this project has that user id",
    );
    expect(await logIds(api, "", "/api/projects/other")).toEqual(["elsewhere"]);
    for (const body of [{}, { userId: " " }, { userId: null }, { userId: "user1", dryRun: true }])
      expect((await api.request("POST", `${P}/erasures`, body)).status).toBe(400);

    // The newest logs are gone, and the live check still sees the next.
    await api.post(`${P}/logs`, { logs: [{ id: "next", input: "Hi", output: "Rude" }] });
    await expect.poll(() => countOf(workspace, "check_failures")).toBe(1);
  });
});

test("a wipe that was put off is done by the next server", async () => {
  const workspace = await createWorkspace({ database: "sqlite", files: { "logs.jsonl": crowd(1, 30) } });
  await workspace.run(["import", "logs", "logs.jsonl"]);
  await workspace.query("analyze");
  const { json, stderr } = await workspace.run(["erase", USER, "--defer-wipe", "--json"]);
  expect([json.logs, json.wiped, stderr]).toEqual([4, false, expect.stringContaining("stay in the file")]);
  expect(bytesMatching(workspace.databaseLocation, THEIRS)).not.toEqual([]);

  await workspace.serve();
  await expect.poll(() => countOf(workspace, "pending_wipes")).toBe(0);
  expect(bytesMatching(workspace.databaseLocation, THEIRS)).toEqual([]);
});

test("a wipe finishes while logs pour in", async () => {
  const { api } = await (await createWorkspace({ database: "sqlite" })).serve();
  // Large enough for its rewrite to set off a checkpoint in the server.
  const steps = [{ kind: "other", name: "filler", input: "y".repeat(7e6) }];
  for (const input of "ab") await api.post(`${P}/logs`, { logs: Array(4).fill({ input, steps }) });
  let isDone = false;
  const writing = [1, 2].map(async () => {
    while (!isDone) await api.post(`${P}/logs`, { logs: [{ input: "Hello" }] });
  });
  const erasure = await api.post(`${P}/erasures`, { userId: USER });
  isDone = true;
  await Promise.all(writing);
  expect(erasure).toMatchObject({ wiped: true, warnings: [] });
});
