import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { flagChats } from "./support.ts";

const REFUNDS = [
  "Where is my refund?",
  "Where is my refund?",
  "My refund is late",
  "The refund never arrived",
  "How long does a refund take?",
  "I am still waiting for the refund",
  "Refund missing from my statement",
  "Was the refund sent?",
];
const PASSWORDS = [
  "How do I reset my password?",
  "The link to reset my password is broken",
  "Reset password email missing",
];
const CHATS = [...REFUNDS, ...PASSWORDS, "Tell me a joke"];

const sizes = ({ themes }) => themes.map(({ name, count }) => [name, count]);

async function settled(api, P) {
  const found = await api.get(`${P}/inbox/themes`);
  return found.awaitsNames ? settled(api, P) : found;
}

describeOnBothDatabases("themes", (database) => {
  test("group the inbox and a run's failures with no model", async () => {
    const cases = [
      ...[1, 2, 3].map((n) => ({
        id: `sum-${n}`,
        input: `Add ${n} to 10`,
        expected: `${n + 10}`,
        said: `please ${n}`,
      })),
      ...["Greet Ann", "Greet Bob"].map((task) => ({ id: task, task, said: "Yo" })),
      { id: "reset", input: "How can I reset my password?", said: "Click here, please" },
    ];
    const checks = [{ number: "{{ expected }}" }, { name: "polite", contains: "please" }];
    const suite = { project: "shop", name: "basics", cases, apps: [{ recorded: "said" }], checks };
    const workspace = await createWorkspace({ database, files: { "basics.eval.yaml": suite } });
    await workspace.run(["run", "basics.eval.yaml", "--repeats", "2"]);
    const { api } = await workspace.serve();
    const P = "/api/projects/shop";
    expect(await api.get(`${P}/inbox/themes`)).toMatchObject({ total: 0, themes: [] });

    const comment = (index) => (index % 2 ? "Too slow" : "Rude tone");
    await flagChats(
      api,
      "shop",
      CHATS.map((input, index) => ({ input, comment: comment(index) })),
    );
    const found = await api.get(`${P}/inbox/themes`);
    const [refunds, passwords, other] = found.themes;
    expect(found).toMatchObject({
      by: "topic",
      total: 12,
      embeddingModel: null,
      namingModel: null,
      warnings: [],
    });
    expect(sizes(found)).toEqual([
      ["Refund", 8],
      ["Reset my password", 3],
      ["Everything else", 1],
    ]);
    expect(new Set(refunds.examples.map(({ input }) => input)).size).toBe(3);
    expect(refunds.coverage).toEqual({ promoted: 0, similar: 0, example: null });
    expect(passwords.coverage).toEqual({
      promoted: 0,
      similar: 1,
      example: { dataset: "basics", caseId: "reset" },
    });
    expect(other).toMatchObject({ id: "other", coverage: null });
    expect(sizes(await api.get(`${P}/inbox/themes?by=problem`))).toEqual([
      ["Rude tone", 6],
      ["Too slow", 6],
    ]);

    // A sample repeats no question. Triage leaves the theme as it was, but for its count and its coverage.
    const promoted = await api.post(`${P}/datasets/complaints/promotions`, { logIds: refunds.sample });
    expect(promoted.cases.filter(({ added }) => added)).toHaveLength(5);
    const rest = await api.get(`${P}/inbox/themes/${refunds.id}`);
    expect(rest).toMatchObject({ id: refunds.id, name: "Refund", count: 3, coverage: { promoted: 5 } });
    expect(rest.chats.map(({ logId }) => logId)).toEqual(
      refunds.logIds.filter((id) => !refunds.sample.includes(id)),
    );
    await api.patch(`${P}/datasets/complaints/cases`, { action: "archive", filter: {} });
    expect((await api.get(`${P}/inbox/themes/chat-3`)).coverage.example).toBeNull();
    expect((await api.request("GET", `${P}/inbox/themes/nowhere`)).status).toBe(404);
    expect((await api.request("GET", `${P}/inbox/themes?by=mood`)).status).toBe(400);

    const failures = await api.get(`${P}/runs/1/themes`);
    expect(failures).toMatchObject({ by: "problem", total: 5 });
    expect(sizes(failures)).toEqual([
      ["Number: found N, expected N", 3],
      ['Polite: does not contain "…"', 2],
    ]);
    const { cases: items } = await api.get(`${P}/runs/1/themes/${failures.themes[1].id}`);
    expect(items.map(({ caseId }) => caseId).sort()).toEqual(["Greet Ann", "Greet Bob"]);
    expect(sizes(await api.get(`${P}/runs/1/themes?by=topic`))).toEqual([
      ["Add N to 10", 3],
      [expect.stringContaining("reet"), 2],
    ]);
  });
});

test("models group and name themes, are asked once, and may fail", async () => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const model = await startModelServer(async ({ path, inputs, prompt }) => {
    if (prompt) await held;
    if (!path.endsWith("/embeddings"))
      return /refund/.test(prompt) ? '"Late refunds."\nHope that helps!' : "So… ".repeat(30);
    return { embeddings: inputs.map((text) => (/refund|money back/i.test(text) ? [1, 0] : [0, 1])) };
  });
  const config = {
    providers: { local: { base_url: model.url } },
    themes: { provider: "local", embedding_model: "embedder", model: "namer" },
  };
  const workspace = await createWorkspace({ files: { "thumbwheel.yaml": config } });
  const first = await workspace.serve();
  const chats = [...REFUNDS, ...PASSWORDS, "I want my money back"];
  const P = await flagChats(first.api, "shop", chats);

  // Themes do not wait for a slow model's names.
  const early = await first.api.get(`${P}/inbox/themes`);
  expect(early).toMatchObject({ awaitsNames: true, themes: [{ name: "Refund" }, {}] });
  release();
  const found = await settled(first.api, P);
  expect(sizes(found)).toEqual([
    ["Late refunds", 9],
    ["Reset my password", 3],
  ]);
  expect(found).toMatchObject({ embeddingModel: "embedder", namingModel: "namer" });
  expect(found.warnings).toEqual(["namer gave no usable name for 1 theme."]);

  await first.stop();
  const { api } = await workspace.serve();
  const asked = model.requests.length;
  expect(await settled(api, P)).toEqual(found);
  expect(model.requests).toHaveLength(asked);

  model.handler = () => ({ status: 401 });
  await flagChats(api, "shop", [{ id: "new", input: "No refund after a month" }]);
  const fallen = await settled(api, P);
  expect(model.requests[asked].inputs).toEqual(["No refund after a month"]);
  expect(fallen.themes[0]).toMatchObject({ name: "Refund", count: 9 });
  expect(fallen).toMatchObject({ embeddingModel: null, namingModel: null });
  expect(fallen.warnings).toEqual([
    expect.stringContaining("grouped by their words, as embedder failed"),
    expect.stringContaining("named by their words, as namer failed"),
  ]);
});
