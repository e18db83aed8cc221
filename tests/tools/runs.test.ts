import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { ROOT } from "../../scripts/tools.js";
import { cleanUp } from "../support/cleanup.ts";
import { startModelServer } from "../support/model-server.ts";
import { addressOf, startNode } from "../support/processes.ts";
import { createWorkspace, parseLines } from "../support/workspace.ts";
import { calling, choose, NOTES, startApi } from "./support.ts";

const EXAMPLE = join(ROOT, "datasets", "issue-tracker");

async function startJira() {
  const jira = startNode([join(EXAMPLE, "jira.js"), "0"], {});
  cleanUp(() => jira.kill());
  return addressOf(jira);
}

test("one version fakes a write in a run, sends it once allowed, and sends it when served", async () => {
  const api = await startApi(() => ({ status: 201, body: { id: 1 } }));
  const model = await startModelServer(({ messages }) =>
    messages.at(-1).role === "tool" ? "Noted." : calling("addNote", { body: { text: "Hi" } }),
  );
  const suite = {
    cases: [{ input: "Note: Hi" }],
    apps: [
      { name: "notes", model: "any", apis: [{ url: api.url, schema: "notes.yaml", writes: ["addNote"] }] },
    ],
    checks: [{ tool_sequence: [{ name: "addNote", arguments: { body: { text: "Hi" } } }] }],
  };
  const files = {
    "notes.yaml": NOTES,
    "notes.eval.yaml": suite,
    "thumbwheel.yaml": { hosts: [api.url] },
  };
  const workspace = await createWorkspace({ env: model.env, files });
  const run = () => workspace.run(["run", "notes.eval.yaml", "--json"]);

  expect((await run()).json.runs).toMatchObject([{ version: 1, passed: 1 }]);
  expect(api.requests).toEqual([]);

  workspace.write("notes.eval.yaml", { ...suite, allow_writes: ["addNotes"] });
  expect((await run()).stderr).toMatch(
    /line \d+: .*no app has the operation "addNotes". Did you mean "addNote"/,
  );

  workspace.write("notes.eval.yaml", { ...suite, allow_writes: ["addNote"] });
  expect((await run()).json.runs).toMatchObject([{ version: 1, passed: 1 }]);
  expect(api.lines()).toEqual(["POST /notes"]);

  workspace.write("notes.yaml", "The version needs this no more.");
  const server = await workspace.serve();
  const chat = await server.api.post("/v1/chat/completions", {
    model: "notes",
    messages: [{ role: "user", content: "Hi" }],
  });
  expect(chat.choices[0].message.content).toBe("Noted.");
  expect(api.lines()).toEqual(["POST /notes", "POST /notes"]);

  const list = (schema) => server.api.request("POST", "/api/projects/default/api-operations", { schema });
  const { body } = await list(stringify(NOTES));
  expect(body).toMatchObject({ title: "Notes", servers: ["https://notes.example"] });
  expect(body.operations[1]).toEqual({
    name: "addNote",
    method: "POST",
    path: "/notes",
    summary: "Add a note.",
    tags: [],
    write: true,
  });
  expect((await list(model.url)).status).toBe(403);
  expect((await list("notes.eval.yaml")).body.error.message).toContain("reads no local files");
});

async function countsOf(workspace, { id }) {
  const scores = parseLines((await workspace.run(["export", "run", id])).stdout).flatMap(
    ({ scores }) => scores,
  );
  return (name) => {
    const own = scores.filter((score) => score.name === name);
    return `${own.filter(({ passed }) => passed).length} of ${own.length}`;
  };
}

test("the issue tracker replays on any port, to the counts in its README", async () => {
  const workspace = await createWorkspace({ env: { JIRA_URL: await startJira() } });
  const { json } = await workspace.run(["run", join(EXAMPLE, "suite.eval.yaml"), "--replay", "--json"]);

  const [run] = json.runs;
  const countOf = await countsOf(workspace, run);
  const rows = [...readFileSync(join(EXAMPLE, "README.md"), "utf8").matchAll(/^\| (.+) \| (\d of \d) \|$/gm)];
  expect(run.errors).toBe(0);
  expect(
    rows.map(([, name]) => (name === "Every check" ? `${run.passed} of ${run.total}` : countOf(name))),
  ).toEqual(rows.map(([, , count]) => count));
  expect(rows).toHaveLength(5);
});

const paragraph = (text) => ({
  type: "doc",
  version: 1,
  content: [{ type: "paragraph", content: [{ type: "text", text }] }],
});
const search = (jql) => ["searchIssues", { jql }];
const comment = (key) => ["addComment", { issueIdOrKey: key, body: { body: paragraph("Any update?") } }];
const fields = { project: { key: "OPS" }, issuetype: { name: "Bug" }, summary: "The logo is blurred" };

/** The right calls for each case, by words of its input. */
const PLANS = {
  "List all": [search("project = OPS ORDER BY key")],
  "assigned to me": [search("assignee = currentUser()")],
  "are overdue": [search("duedate < startOfDay() AND statusCategory != Done")],
  "Write the code": [
    ["getIssue", { issueIdOrKey: "OPS-4" }],
    ["search_knowledge", { query: "addLine basket" }],
  ],
  "on each issue": [search('status = "In Progress"'), comment("OPS-1"), comment("OPS-3")],
  "times out. Raise": [search('summary ~ "checkout"')],
  "blurred. Raise": [search('summary ~ "logo"'), ["createIssue", { body: { fields } }]],
};

test("the issue tracker's cases can be passed, and the stand-in takes its writes", async () => {
  const model = await startModelServer(({ prompt, body }) => {
    const [, plan] = Object.entries(PLANS).find(([words]) => prompt.includes(words));
    const [action = "answer", values] = plan[prompt.split(" gave:\n").length - 1] ?? [];
    const asked = body.response_format?.json_schema.name;
    if (asked) return asked === "choice" ? choose(action) : JSON.stringify(values);
    // It reports only what the stand-in and the search gave it.
    const keys = prompt.match(/(?<="key":")OPS-\d/g).join(", ");
    return prompt.includes("function addLine") ? "removeLine can filter the lines [1]." : keys;
  });
  const JIRA_URL = await startJira();
  const workspace = await createWorkspace({ env: { ...model.env, JIRA_URL } });
  cpSync(EXAMPLE, workspace.folder, { recursive: true });
  workspace.write(
    "suite.eval.yaml",
    `${workspace.read("suite.eval.yaml")}allow_writes: [addComment, createIssue]\n`,
  );

  // One at a time, as the last case adds an issue.
  const { json } = await workspace.run(["run", "suite.eval.yaml", "--concurrency", "1", "--json"]);
  expect(json.runs).toMatchObject([{ passed: 7, total: 7 }]);
  const results = parseLines((await workspace.run(["export", "run", json.runs[0].id])).stdout);
  expect(results[3].output).toContain("Sources:\n- [1] src/basket.js");

  const get = (path, headers = { authorization: "Basic YTpi" }) =>
    fetch(`${JIRA_URL}/rest/api/3/${path}`, { headers });
  expect(await (await get("issue/OPS-3/comment")).json()).toMatchObject({
    comments: [{ body: paragraph("Any update?") }],
  });
  expect(await (await get("search/jql?jql=project=OPS&maxResults=1")).json()).toEqual({
    issues: [{ id: "10001" }],
    nextPageToken: "1",
    isLast: false,
  });
  const refused = await Promise.all([
    get("search?jql=project=OPS"),
    get("search/jql?jql=order by key"),
    get("issue/OPS-1", {}),
  ]);
  expect(refused.map(({ status }) => status)).toEqual([410, 400, 401]);
});
