import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/tools.js";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases, parseLines } from "../support/workspace.ts";

const FOLDER = join(ROOT, "datasets", "maths-assistant");
const SUITE = join(FOLDER, "suite.eval.yaml");
const read = (name) => readFileSync(join(FOLDER, name), "utf8");

describeOnBothDatabases("the example", (database) => {
  test("replays with no model server, to the counts in its README", async () => {
    const workspace = await createWorkspace({ database });
    const { status, json } = await workspace.run(["run", SUITE, "--replay", "--json"]);

    const documented = [...read("README.md").matchAll(/^\| v(\d) .* (\d+) of 30 +\|$/gm)];
    expect(status).toBe(1);
    expect(json.runs).toMatchObject(
      documented.map(([, version, passed]) => ({
        app: "tutor",
        version: +version,
        total: 30,
        passed: +passed,
        errors: 0,
      })),
    );

    const exported = await workspace.run(["export", "run", json.runs[0].id]);
    const recorded = parseLines(read("replies.jsonl")).filter(({ request }) => request.messages.length === 1);
    expect(
      Object.fromEntries(parseLines(exported.stdout).map(({ input, output }) => [input, output])),
    ).toEqual(
      Object.fromEntries(
        recorded.map(({ request, reply }) => [request.messages[0].content, reply.message.content]),
      ),
    );
  });
});

test("the example runs live against another model, and leaves its recordings alone", async () => {
  const recordings = read("replies.jsonl");
  const model = await startModelServer(() => "It is -48.");
  const workspace = await createWorkspace({ env: model.env });
  const { json } = await workspace.run(["run", SUITE, "--model", "other", "--json"]);

  expect(json.runs.map(({ passed, failed }) => [passed, failed])).toEqual(Array(3).fill([1, 29]));
  expect(model.requests.map(({ body }) => body.model)).toEqual(Array(90).fill("other"));
  expect(read("replies.jsonl")).toBe(recordings);
});
