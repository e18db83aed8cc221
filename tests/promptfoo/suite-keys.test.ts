import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";

test("a suite may use chat prompts and transforms, whose faults are the case's errors", async () => {
  const model = await startModelServer();
  const suite = {
    cases: [
      { input: '{"a": "x"}', expected: "x" },
      { input: "plain", expected: "x" },
    ],
    apps: [
      {
        name: "list",
        model: "any",
        messages: [
          { role: "system", content: "Key ${MY_TOKEN}" },
          { role: "user", content: "{{ input }}" },
        ],
        transform: "JSON.parse(output).a",
      },
      {
        name: "text",
        model: "any",
        template_language: "nunjucks",
        messages:
          '[{"role": "system", "content": "Key {{ env.MY_TOKEN }}"}, {"role": "user", "content": "{{ input }}"}]',
      },
    ],
    checks: [{ equals: "{{ expected }}" }],
  };
  const env = { ...model.env, MY_TOKEN: "token-secret" };
  const workspace = await createWorkspace({ files: { "suite.eval.yaml": suite }, env });

  const { json } = await workspace.run(["run", "suite.eval.yaml", "--json"]);

  expect(json.runs).toMatchObject([
    { passed: 1, errors: 1 },
    { failed: 1, errors: 1 },
  ]);
  expect(model.requests.map(({ messages }) => messages[0].content)).toEqual(
    Array(3).fill("Key token-secret"),
  );
  const logs = JSON.stringify(await workspace.query("SELECT * FROM logs"));
  expect(logs).toContain("The transform failed");
  expect(logs).toContain("The chat prompt cannot be read once it is filled in");
  expect(logs).not.toContain("token-secret");
});

test("a stored case can run no transform and no script, even inside a group", async () => {
  const workspace = await createWorkspace({
    files: {
      "a.jsonl": [{ input: "a", checks: [{ equals: "a", transform: "output" }] }],
      "b.jsonl": [{ input: "b", checks: [{ group: [{ promptfoo_javascript: "true" }] }] }],
    },
  });
  for (const file of ["a.jsonl", "b.jsonl"]) {
    const { status, stderr } = await workspace.run(["import", "cases", file, "--dataset", "cases"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("a stored case may run no code")]);
  }
});
