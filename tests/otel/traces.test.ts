import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import protobuf from "protobufjs";
import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { cleanEnvironment, startNode } from "../support/processes.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { chat, requestOf, span, traceId } from "./support.ts";

const P = "/api/projects/default";
const MB = 1024 * 1024;
const PROTOBUF = { "content-type": "application/x-protobuf" };
const PATIENTLY = { timeout: 30_000, interval: 200 };

const sendTo = ({ api }, ...spans) => api.post("/v1/traces", requestOf(spans));
const logIn = ({ api }, trace) => api.get(`${P}/logs/${traceId(trace)}`);
const found = async ({ api }, q = "") => (await api.get(`${P}/logs?q=${q}`)).items;

describeOnBothDatabases("a trace", (database) => {
  test("is one log whose spans may come late, twice and at once, up to the limit", async () => {
    const workspace = await createWorkspace({ database });
    const server = await workspace.serve();
    const other = database === "postgres" ? await workspace.serve() : server;
    const { api } = server;
    const logId = traceId(1);
    const waiting = () => workspace.query("select trace_id from waiting_spans");

    const query = span(2, "SELECT", { "db.system": "postgresql" }, { parent: 1 });
    expect(await sendTo(server, query, span(1, "GET", { "url.path": "/health" }, { trace: 2 }))).toEqual({});
    expect(await found(server)).toEqual([]);

    const first = span(3, "chat", chat("Where is my parcel?", "Checking"), { parent: 1 });
    await sendTo(server, { ...first, traceId: logId.toUpperCase() });
    expect(await found(server, "Checking")).toHaveLength(1);
    await api.post(`${P}/logs/${logId}/scores`, { scores: [{ name: "speed", value: 1 }] });
    await api.post(`${P}/reviews`, { reviews: [{ logId, verdict: "up" }] });
    await api.post(`${P}/feedback`, { logId, verdict: "down" });
    const [before] = await workspace.query("select answer_key, settles_at from logs");

    const late = [
      first,
      span(1, "POST /ask", { "user.id": "ada", "shop.note": "nul \0" }, { to: 30 }),
      span(20, "chat", chat("And now?", "In Leipzig"), { parent: 1 }),
      ...Array.from({ length: 10 }, (_, index) => span(5 + index, "cache", {}, { parent: 1 })),
    ];
    await Promise.all([...late, ...late].map((one, index) => sendTo(index % 2 ? server : other, one)));
    const log = await logIn(server, 1);
    expect(log).toMatchObject({
      app: "shop",
      userId: "ada",
      input: [{ role: "user", content: "Where is my parcel?" }],
      output: "In Leipzig",
      usage: { inputTokens: 200, outputTokens: 20 },
      latencyMs: 29_000,
      review: { verdict: "up" },
    });
    expect(log.steps).toHaveLength(14);
    expect(log.cost).toBeCloseTo((200 * 0.15 + 20 * 0.6) / 1e6, 10);
    expect(log.scores.map(({ name }) => name)).toContain("speed");
    expect(await found(server, "Leipzig")).toMatchObject([{ id: logId, output: "In Leipzig" }]);
    expect(await found(server, "Checking")).toEqual([]);
    expect((await api.get(`${P}/inbox`)).items).toHaveLength(1);
    const [after] = await workspace.query("select answer_key, settles_at from logs");
    expect(after.answer_key).not.toBe(before.answer_key);
    expect(Number(after.settles_at)).toBeLessThan(Number(before.settles_at));

    const sized = (number, bytes) =>
      span(number, "part", { "llm.blob": "x".repeat(bytes) }, { trace: 3, parent: 1 });
    const { partialSuccess } = await sendTo(server, sized(2, 5 * MB), sized(3, 4 * MB), sized(4, 10));
    expect(partialSuccess).toEqual({ rejectedSpans: "1", errorMessage: expect.stringContaining("8 MB") });
    // A small addition to a large log joins it in the background, as the traffic that earned none is dropped.
    expect(await sendTo(server, sized(5, 10))).toEqual({});
    await expect.poll(waiting, PATIENTLY).toEqual([{ trace_id: traceId(2) }]);
    expect((await logIn(server, 3)).steps).toHaveLength(3);
    await workspace.query(`update waiting_spans set due_at = ${database === "postgres" ? "now()" : 0}`);
    await expect.poll(waiting, PATIENTLY).toEqual([]);
    expect(await found(server)).toHaveLength(2);
  });
});

test("the real exporter and an OpenAI instrumentation need only the server's address", async () => {
  const model = await startModelServer(() => "Sunny.");
  const { url, api } = await (await createWorkspace()).serve();
  const settings = {
    OTEL_EXPORTER_OTLP_ENDPOINT: url,
    OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
    OTEL_EXPORTER_OTLP_HEADERS: "x-thumbwheel-project=weather",
  };
  const program = fileURLToPath(new URL("forecaster.mjs", import.meta.url));
  const { stdout, stderr } = await startNode([program], {
    env: { ...cleanEnvironment(), ...model.env, ...settings },
  }).finished;

  expect(await api.get(`/api/projects/weather/logs/${stdout.trim()}`), stderr).toMatchObject({
    input: [{ role: "user", content: "Weather in Paris?" }],
    output: "Sunny.",
    usage: { inputTokens: 10, outputTokens: 5 },
    steps: [{ name: "forecast" }, { kind: "model", name: "gpt-4o-mini" }],
  });
});

test("answers in the request's own encoding, as the protocol asks", async () => {
  const workspace = await createWorkspace();
  const server = await workspace.serve();
  async function post(body, headers) {
    const sent = { "content-type": "application/json", ...headers };
    const response = await fetch(`${server.url}/v1/traces`, { method: "POST", body, headers: sent });
    expect(response.headers.get("content-type")).toContain(
      sent["content-type"].includes("protobuf") ? "protobuf" : "json",
    );
    return { status: response.status, body: Buffer.from(await response.arrayBuffer()) };
  }
  const statusIn = ({ body }) => {
    const reader = protobuf.Reader.create(body);
    return { code: reader.skip(1).int32(), message: reader.skip(1).string() };
  };
  for (const [path, hint] of [
    ["/v1/logs", "put messages on its spans"],
    ["/v1/traces/v1/traces", "Traces go to /v1/traces"],
    ["/chat/completions", "base URL in one /v1"],
  ]) {
    const { status, body } = await server.api.request("POST", path, {});
    expect([status, body.error.message]).toEqual([404, expect.stringContaining(hint)]);
  }
  const zipped = { ...PROTOBUF, "content-encoding": "gzip" };
  const capture = readFileSync(new URL("captures/python-openinference.pb", import.meta.url));

  expect(await post(gzipSync(capture), { ...zipped, "x-thumbwheel-project": "weather" })).toEqual({
    status: 200,
    body: Buffer.alloc(0),
  });
  expect((await server.api.get("/api/projects/weather/logs")).items).toMatchObject([
    { output: "It is 18 °C in Paris." },
  ]);

  const cut = await post(capture.subarray(0, 200), PROTOBUF);
  expect([cut.status, statusIn(cut)]).toEqual([
    400,
    { code: 3, message: expect.stringContaining("protobuf") },
  ]);
  const large = await post(gzipSync(Buffer.alloc(33 * MB), { level: 1 }), zipped);
  expect([large.status, statusIn(large).message]).toEqual([413, expect.stringContaining("32 MB")]);
  const foreign = await post(capture, { ...PROTOBUF, origin: "http://127.0.0.1:1" });
  expect([foreign.status, statusIn(foreign).code]).toEqual([403, 7]);
  expect((await post("{}", { "content-type": "text/plain" })).status).toBe(415);
  expect(await server.api.request("POST", "/v1/traces", { resourceSpans: 3 })).toMatchObject({
    status: 400,
    body: { code: 3, message: '"resourceSpans" must be a list of objects.' },
  });

  await server.api.post(`${P}/logs`, { logs: [{ id: traceId(2), input: "Mine" }] });
  const good = span(1, "chat", chat("Hi", "Hello"));
  const { partialSuccess } = await sendTo(server, { ...good, spanId: "12" }, good, {
    ...good,
    traceId: traceId(2),
  });
  expect(partialSuccess).toEqual({
    rejectedSpans: "2",
    errorMessage: expect.stringContaining("16 hex digits"),
  });
  expect([(await logIn(server, 1)).output, (await logIn(server, 2)).input]).toEqual(["Hello", "Mine"]);

  await workspace.query("alter table waiting_spans rename to lost");
  expect(await server.api.request("POST", "/v1/traces", requestOf([good]))).toMatchObject({
    status: 503,
    body: { code: 14 },
  });
});

test("import logs takes a collector's file, and stores nothing of one with a bad span", async () => {
  const lines = [
    requestOf([span(2, "SELECT", {}, { parent: 1 }), span(1, "GET", {}, { trace: 2 })]),
    requestOf([span(3, "chat", chat("Hi", "Hello"), { parent: 1 })]),
  ];
  const files = { "good.jsonl": lines, "bad.jsonl": [...lines, requestOf([{ name: "lost" }])] };
  const workspace = await createWorkspace({ files });
  expect(await workspace.run(["import", "logs", "bad.jsonl"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('bad.jsonl line 3: The span "lost"'),
  });
  const { json } = await workspace.run(["import", "logs", "good.jsonl", "--json"]);
  expect(json).toMatchObject({ added: 1, notes: ["Left out 1 trace with no LLM span."] });
  const [{ steps }] = await workspace.query("select steps from logs");
  expect(JSON.parse(steps)).toHaveLength(2);
});

describeWithReferenceData("a real agent's trace", () => {
  test("has 4,648 input tokens, whether it is sent or imported from Tempo", async () => {
    const workspace = await createWorkspace();
    const file = (name) => referencePath("otel-traces", name);
    await workspace.run(["import", "logs", file("tempo_export_with_batches.json"), "--project", "tempo"]);
    const { api } = await workspace.serve();
    for (const name of ["tempo_export.as-otlp.json", "otlp-spec-example.json"])
      await api.post("/v1/traces", JSON.parse(readFileSync(file(name), "utf8")));

    for (const project of ["default", "tempo"]) {
      const log = await api.get(`/api/projects/${project}/logs/dd547580319ab0312cee07f1def50dad`);
      expect(log).toMatchObject({
        app: "helm_agent",
        error: null,
        usage: { inputTokens: 4648, outputTokens: 129 },
      });
      expect(log.input.at(-1).content.trim()).toBe("list all helm releases");
      expect(log.output).toContain("kagent-crds");
      expect(log.steps).toHaveLength(86);
      expect(log.steps.filter(({ kind }) => kind !== "other").map(({ name }) => name)).toEqual([
        "gpt-4.1-mini",
        "helm_list_releases",
        "gpt-4.1-mini",
      ]);
    }
    expect((await api.get(`${P}/logs/5b8efff798038103d269b633813fc60c`)).steps).toHaveLength(1);
  });
});
