import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bedrockLog } from "../../sdk/typescript/bedrock.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { createWorkspace, parseLines } from "../support/workspace.ts";
import { RECORDINGS, STREAMS } from "./support.ts";

const MODULE = `
import { readFileSync } from "node:fs";
const saved = JSON.parse(readFileSync(new URL("saved.json", import.meta.url), "utf8"));
async function* stream(events) {
  for (const event of events) yield event.chunk ? { chunk: { bytes: Buffer.from(event.chunk.bytes, "base64") } } : event;
}
export default ({ input }) => input === "log" ? saved.log : { completion: stream(saved[input]) };
`;

test("a module app may return the response or its log, and the step checks read either", async () => {
  const suite = {
    cases: ["answers", "log", "handsBack", "fails"].map((input) => ({ input })),
    apps: [{ module: "agent.mjs" }],
    checks: [
      { equals: "It is 18 °C." },
      { tool_called: { name: "POST /forecast", arguments: { zip: "00501" } } },
    ],
  };
  const saved = { ...STREAMS, log: await bedrockLog(STREAMS.answers) };
  const workspace = await createWorkspace({
    files: { "a.eval.yaml": suite, "agent.mjs": MODULE, "saved.json": saved },
  });

  const { json } = await workspace.run(["run", "a.eval.yaml", "--json"]);

  expect(json.runs[0]).toMatchObject({ passed: 2, failed: 1, errors: 1 });
  const [failure] = await workspace.query(
    "select error, cast(input_tokens as integer) as input_tokens from logs where error is not null",
  );
  expect(failure).toEqual({ error: "The Bedrock agent failed: The Lambda timed out.", input_tokens: 30 });
});

test("reads bytes however JSON.stringify saved them, and names those that it cannot read", async () => {
  const outputOf = async (bytes) =>
    (await bedrockLog(JSON.parse(JSON.stringify([{ chunk: { bytes } }])))).output;
  expect(await outputOf(Buffer.from("Grüße aus Köln"))).toBe("Grüße aus Köln");
  expect(await outputOf(new TextEncoder().encode("Grüße aus Köln"))).toBe("Grüße aus Köln");
  await expect(outputOf("b'Hello'")).rejects.toThrow("not base64");
});

test("import logs takes a file of bare events once", async () => {
  const workspace = await createWorkspace({
    files: { "events.jsonl": STREAMS.answers, "events.json": STREAMS.answers },
  });
  const load = async (file) => (await workspace.run(["import", "logs", file, "--json"])).json;
  expect(await load("events.jsonl")).toMatchObject({
    added: 1,
    notes: [expect.stringContaining("inputText")],
  });
  expect(await load("events.json")).toMatchObject({ added: 0, unchanged: 1 });
});

describeWithReferenceData("recordings of real agents", () => {
  test("give their model calls, tokens, invocations and answers", async () => {
    const calls = Object.keys(RECORDINGS).map((name) =>
      JSON.parse(readFileSync(referencePath("bedrock-agent-traces", `${name}.json`), "utf8")),
    );
    const workspace = await createWorkspace({ files: { "calls.jsonl": calls.slice(1) } });
    await workspace.run([
      "import",
      "logs",
      referencePath("bedrock-agent-traces/tool_calls_with_input_params.json"),
    ]);
    await workspace.run(["import", "logs", "calls.jsonl"]);
    const exported = parseLines((await workspace.run(["export", "logs"])).stdout);
    const logs = calls.map(({ request }) => exported.find(({ input }) => input === request.inputText));

    for (const [index, [count, inputTokens, outputTokens, invoked, start]] of Object.values(
      RECORDINGS,
    ).entries()) {
      const { steps, usage, output, error } = logs[index];
      expect(steps.filter(({ kind }) => kind === "model")).toHaveLength(count);
      expect(usage).toEqual({ inputTokens, outputTokens });
      expect(
        steps.filter(({ kind }) => ["tool", "retrieval"].includes(kind)).map(({ name }) => name),
      ).toEqual(invoked);
      expect([output.slice(0, start.length), error ?? null]).toEqual([start, null]);
    }
    const [sum, , knowledge, team, checked] = logs;
    const step = ({ steps }, name) => steps.find((one) => one.name.startsWith(name));
    expect(step(sum, "add_two_numbers")).toMatchObject({ input: { n1: 10, n2: 20 }, latencyMs: 340 });
    expect(step(sum, "rationale").output).toContain("sum of 10 and 20");
    expect(step(knowledge, "knowledge").output[0]).toMatchObject({
      source: "2222",
      content: expect.stringContaining("Fig. 1"),
    });
    expect(step(team, "MathSolverAgent").parentId).toBe(step(team, "SimpleSupervisor").id);
    expect(
      team.steps.filter(({ kind, parentId }) => kind === "model" && parentId === step(team, "MathSolver").id),
    ).toHaveLength(5);
    expect(step(checked, "pre-processing").output.isValid).toBe(true);
  });
});
