import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isWorthALog } from "../../server/capture/otel/conventions.ts";
import { decodeRequest } from "../../server/capture/otel/protobuf.ts";
import { usageOfSteps } from "../../server/logs/usage.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { chat, keyValues, logOf, logOfBatches, requestOf, span, spansIn } from "./support.ts";

const CAPTURES = new URL("captures/", import.meta.url);
const outline = ({ steps }) => steps.map(({ kind, name }) => `${kind} ${name}`);
const event = (name, attributes) => ({ name, attributes: keyValues(attributes) });

async function expectSameInAnyOrder(spans, numRuns) {
  const whole = await logOfBatches([spans]);
  const orders = fc.shuffledSubarray(spans, { minLength: spans.length });
  const property = fc.asyncProperty(orders, async (order) => {
    const { metadata, ...log } = await logOfBatches(order.map((one) => [one]));
    expect({ ...log, metadata: whole.metadata }).toEqual(whole);
  });
  await fc.assert(property, { seed: 8, numRuns });
}

describe("what real instrumentations sent of one conversation", () => {
  test.each(readdirSync(CAPTURES).filter((name) => name.endsWith(".pb")))("%s", async (name) => {
    const spans = spansIn(decodeRequest(readFileSync(new URL(name, CAPTURES))));
    const log = await logOfBatches([spans]);

    expect(log).toMatchObject({
      app: "forecaster",
      input: [
        { role: "system", content: "Be brief." },
        { role: "user", content: "Weather in Paris?" },
      ],
      output: "It is 18 °C in Paris.",
    });
    expect(usageOfSteps(log.steps)).toMatchObject({ inputTokens: 50, outputTokens: 13 });
    expect(usageOfSteps(log.steps).cost).toBeCloseTo((50 * 0.15 + 13 * 0.6) / 1e6, 10);
    expect(outline(log).slice(1)).toEqual(["model gpt-4o-mini", "tool weather", "model gpt-4o-mini"]);
    expect(log.steps[2]).toMatchObject({ input: { city: "Paris" }, output: { celsius: 18 } });
    await expectSameInAnyOrder(spans, 5);
  });
});

test("reads the earlier GenAI conventions, and messages in structured values or on an event", async () => {
  const model = { "gen_ai.request.model": "m" };
  const { "gen_ai.input.messages": asked, "gen_ai.output.messages": said } = chat("Hi", "42");
  const details = { "gen_ai.input.messages": JSON.parse(asked), "gen_ai.output.messages": JSON.parse(said) };
  const forms = [
    [
      {
        "gen_ai.prompt.0.role": "user",
        "gen_ai.prompt.0.content": "Hi",
        "gen_ai.completion.0.content": "42",
      },
    ],
    [{ "gen_ai.prompt": '[{"role":"user","content":"Hi"}]', "gen_ai.completion": "42" }],
    [
      {},
      event("gen_ai.content.prompt", { "gen_ai.prompt": "Hi" }),
      event("gen_ai.content.completion", { "gen_ai.completion": "42" }),
    ],
    [
      {},
      event("gen_ai.user.message", { content: "Hi" }),
      event("gen_ai.choice", { message: '{"content":"42"}' }),
    ],
    [{}, event("gen_ai.client.inference.operation.details", details)],
    [details],
  ];
  for (const [attributes, ...events] of forms) {
    const log = await logOf(span(1, "call", { ...model, ...attributes }, { events }));
    expect(log).toMatchObject({ input: [{ role: "user", content: "Hi" }], output: "42" });
  }
});

test("takes a chain's own question and answer, with its retrieval, user and metadata", async () => {
  const own = { "user.id": "ada", "session.id": "s1", metadata: '{"plan":"pro"}', "shop.cart": [1, 2] };
  const log = await logOf(
    span(
      1,
      "answer",
      { "openinference.span.kind": "CHAIN", "input.value": "Returns?", "output.value": "30 days.", ...own },
      { to: 9 },
    ),
    span(
      2,
      "search",
      {
        "openinference.span.kind": "RETRIEVER",
        "input.value": "returns",
        "retrieval.documents.10.document.content": "Last",
        "retrieval.documents.2.document.content": "First",
      },
      { parent: 1 },
    ),
    span(3, "chat", chat("Context: … Returns?", "Thirty days"), { parent: 1 }),
  );
  expect(log).toMatchObject({
    input: "Returns?",
    output: "30 days.",
    userId: "ada",
    conversationId: "s1",
    latencyMs: 8000,
    metadata: { plan: "pro" },
  });
  expect(log.steps[0].attributes["shop.cart"]).toEqual([1, 2]);
  expect(log.steps[1]).toMatchObject({
    kind: "retrieval",
    output: [{ content: "First" }, { content: "Last" }],
  });

  const decorated = {
    "traceloop.span.kind": "workflow",
    "traceloop.entity.input": '{"args":["Hi"],"kwargs":{}}',
    "traceloop.entity.output": '"Hello"',
  };
  expect(await logOf(span(1, "greet.workflow", decorated))).toMatchObject({ input: "Hi", output: "Hello" });
});

test("counts a call once however it is wrapped, and a call that a tool makes as another", async () => {
  const spans = [
    span(
      1,
      "agent",
      { "gen_ai.operation.name": "invoke_agent", "gen_ai.usage.input_tokens": 300 },
      { to: 9 },
    ),
    span(2, "call_llm", chat("Hi", "Wait"), { parent: 1, to: 4 }),
    span(3, "chat", chat("Hi", "Wait"), { parent: 2 }),
    span(5, "chat", chat("Go on", "Done"), { parent: 1, to: 8 }),
    span(6, "execute_tool sum", { "gen_ai.operation.name": "execute_tool" }, { parent: 5, to: 8.5 }),
    span(7, "chat", chat("Sum up", "A summary"), { parent: 6, to: 8.5 }),
  ];
  const log = await logOf(...spans);
  expect(outline(log)).toEqual([
    "other agent",
    "other call_llm",
    "model gpt-4o-mini",
    "model gpt-4o-mini",
    "tool sum",
    "model gpt-4o-mini",
  ]);
  expect(usageOfSteps(log.steps)).toMatchObject({ inputTokens: 300, outputTokens: 30 });
  expect(log.output).toBe("Done");
  await expectSameInAnyOrder(spansIn(requestOf(spans)), 30);
});

test("is an error where the last call or the root failed, and not where a retry succeeded", async () => {
  const failed = (number) =>
    span(
      number,
      "chat",
      { "gen_ai.request.model": "m" },
      { parent: 1, status: { code: 2 }, events: [event("exception", { "exception.message": "429" })] },
    );
  const answered = span(3, "chat", chat("Hi", "Hello"), { parent: 1 });
  expect((await logOf(failed(2), answered)).error).toBeUndefined();
  const broken = await logOf(answered, failed(4));
  expect([broken.error, broken.output]).toEqual(["429", undefined]);
  expect((await logOf(span(1, "GET", {}, { status: { code: 2, message: "Timeout" } }), answered)).error).toBe(
    "Timeout",
  );
});

test("says so where the instrumentation has left the messages off its spans", async () => {
  const bare = span(2, "chat", { "gen_ai.operation.name": "chat" }, { parent: 1 });
  expect((await logOf(bare)).metadata.noText).toContain("log records are not read");
  const late = span(1, "answer", { "input.value": "Hi", "output.value": "Hello" });
  expect(
    (await logOfBatches([bare, late].map((one) => spansIn(requestOf([one]))))).metadata,
  ).not.toHaveProperty("noText");
});

test("keeps spans whose parents form a loop", async () => {
  const log = await logOf(
    span(1, "a", chat("Hi", "x"), { parent: 2 }),
    span(2, "b", {}, { parent: 1 }),
    span(3, "c", {}, { parent: 3 }),
  );
  expect(log.steps).toHaveLength(3);
  expect(usageOfSteps(log.steps).inputTokens).toBe(100);
});

test("gives a log to LLM spans and to a trace that the app began itself, not to traffic", () => {
  const spans = [
    span(1, "chat", chat("Hi", "Hello"), { parent: 9 }),
    span(2, "nightly summary"),
    span(3, "/health", { "http.request.method": "GET" }),
    span(4, "users.find", { "db.system": "mongodb" }),
    span(5, "render", {}, { parent: 3 }),
  ];
  expect(spansIn(requestOf(spans)).map(isWorthALog)).toEqual([true, true, false, false, false]);
});

describeWithReferenceData("a real agent's trace", () => {
  test("makes the same log when its 86 spans come one by one in any order", async () => {
    const request = JSON.parse(readFileSync(referencePath("otel-traces/tempo_export.as-otlp.json"), "utf8"));
    await expectSameInAnyOrder(spansIn(request), 3);
  });
});
