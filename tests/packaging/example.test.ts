import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/tools.js";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases, parseLines } from "../support/workspace.ts";

const FOLDER = join(ROOT, "datasets", "maths-assistant");
const SUITE = join(FOLDER, "suite.eval.yaml");
const P = "/api/projects/maths-assistant";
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
      Object.fromEntries(
        recorded.map(({ request, reply }) => [request.messages[0].content, reply.message.content]),
      ),
    ).toMatchObject(
      Object.fromEntries(parseLines(exported.stdout).map(({ input, output }) => [input, output])),
    );
  });

  test("as a project, has a fixed complaint and a release, and stays away once it is removed", {
    timeout: 180_000,
  }, async () => {
    const workspace = await createWorkspace({ database });
    const server = await workspace.serve({ args: ["--example"] });
    const { api } = server;

    expect(await api.get(P)).toMatchObject({ example: true, runs: 4 });
    expect(await api.get(`${P}/inbox/counts`)).toMatchObject({ open: 7, promoted: 1 });
    const [story] = (await api.get(`${P}/stories`)).items;
    expect(story).toMatchObject({ input: "5 + 6 * 3", state: "fixed" });
    expect(story.events.map(({ kind, version }) => `${kind} v${version}`)).toEqual([
      "failing v2",
      "fixed v3",
    ]);
    expect((await api.get(`${P}/labels`)).items).toMatchObject([{ label: "production", version: 3 }]);

    const replies = parseLines(read("replies.jsonl")).map(({ reply }) => reply.message.content);
    const { items } = await api.get(`${P}/logs`);
    expect(items).toHaveLength(20);
    for (const { id } of items) {
      const { input, output, scores } = await api.get(`${P}/logs/${id}`);
      const isRight = Number(output.match(/-?\d+(\.\d+)?/g).at(-1)) === runInNewContext(input);
      expect(replies).toContain(output);
      expect(scores).toMatchObject([{ userId: expect.stringMatching(/^sample-user-/), passed: isRight }]);
      if (!isRight) expect(Number(scores[0].correction)).toBe(runInNewContext(input));
    }

    const replayed = await workspace.run(["run", SUITE, "--replay", "--json"]);
    expect(replayed.json.runs).toMatchObject([1, 2, 3].map((version) => ({ version, total: 31, errors: 0 })));

    await api.patch(P, { name: "renamed" });
    expect(await workspace.run(["example", "add"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("there already, as renamed"),
    });
    expect((await workspace.run(["example", "remove"])).stderr).toContain("Removed");
    await server.stop();
    const again = await workspace.serve({ args: ["--example"] });
    expect((await again.api.get("/api/projects")).items).toEqual([]);

    // SQLite gives this project the id that the example had.
    await again.api.post("/api/projects", { name: "maths-assistant" });
    expect((await workspace.run(["example", "add"])).stderr).toContain("A project of your own");
    expect((await workspace.run(["example", "remove"])).stderr).toContain("There is no example");
    expect(await again.api.get(P)).toMatchObject({ example: false, runs: 0 });
    await again.api.delete(P);
    expect((await workspace.run(["example", "add"])).status).toBe(0);
    expect(await again.api.get(P)).toMatchObject({ example: true, runs: 4 });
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

/** The rows of a README's table, as the cells that follow each row's first. */
function tableIn(example) {
  const lines = readFileSync(join(ROOT, "datasets", example, "README.md"), "utf8").match(
    /^\|.*\d of \d.*$/gm,
  );
  const rows = lines.map((line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  return Object.fromEntries(rows.map(([first, ...cells]) => [first, cells]));
}

/** "3 of 5" for each check of a run, by its name. */
async function countsOf(workspace, { id }) {
  const scores = parseLines((await workspace.run(["export", "run", id])).stdout).flatMap(
    ({ scores }) => scores,
  );
  const countOf = (name) => {
    const own = scores.filter((score) => score.name === name);
    return `${own.filter(({ passed }) => passed).length} of ${own.length}`;
  };
  return Object.fromEntries(scores.map(({ name }) => [name, countOf(name)]));
}

const replay = (workspace, example) =>
  workspace.run(["run", join(ROOT, "datasets", example, "suite.eval.yaml"), "--replay", "--json"]);

test("the quiz generator replays to the counts in its README", async () => {
  const workspace = await createWorkspace();
  const { json } = await replay(workspace, "quiz-generator");

  const documented = Object.values(tableIn("quiz-generator")).map((cells) => cells.slice(1));
  const found = json.runs.map(async (run) => {
    const counts = await countsOf(workspace, run);
    const checks = ["expected words", "refuses other subjects", "keeps to the bank"];
    return [...checks.map((name) => counts[name]), `${run.passed} of ${run.total}`];
  });
  expect(await Promise.all(found)).toEqual(documented);
  expect(json.runs.map(({ errors }) => errors)).toEqual([0, 0]);
});

test("the document chat replays to the counts in its README", async () => {
  const workspace = await createWorkspace();
  const { status, json } = await replay(workspace, "document-chat");

  const documented = Object.entries(tableIn("document-chat")).map(([name, [count]]) => [name, count]);
  expect(status).toBe(0);
  expect(await countsOf(workspace, json.runs[0])).toEqual(Object.fromEntries(documented));
});

test("the document chat's checks catch a back end that ignores the selection", async () => {
  const model = await startModelServer();
  const workspace = await createWorkspace({ env: model.env });
  cpSync(join(ROOT, "datasets", "document-chat"), workspace.folder, { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), workspace.path("node_modules"), "junction");
  workspace.write("backend.ts", workspace.read("backend.ts").replace(/AND source IN .*/, ""));

  const { status, json } = await workspace.run(["run", "suite.eval.yaml", "--model", "other", "--json"]);

  expect(status).toBe(1);
  expect(await countsOf(workspace, json.runs[0])).toMatchObject({
    "other note not retrieved": expect.stringMatching(/^[0-7] of 8$/),
    "other note not mentioned": expect.stringMatching(/^[0-7] of 8$/),
  });
  expect(model.requests.map(({ body }) => [body.model, body.max_tokens])).toEqual(
    Array(8).fill(["other", 50]),
  );
});
