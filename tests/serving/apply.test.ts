import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { chatWith, clientOf, logOf, user } from "./support.ts";

const FILE = "tutor.eval.yaml";
const LABEL = "/api/projects/default/apps/tutor/labels/production";

describeOnBothDatabases("a release", (database) => {
  test("serves what was applied, and each rollback goes one version further back", async () => {
    const model = await startModelServer(({ messages }) => messages[0].content);
    const workspace = await createWorkspace({ database, env: model.env });
    const server = await workspace.serve();
    const openai = clientOf(server);
    const answer = async (name = "tutor") =>
      (await openai.chat.completions.create({ model: name, messages: [user("Hi")] })).choices[0].message
        .content;
    async function apply(prompt, ...flags) {
      workspace.write(FILE, { apps: [{ name: "tutor", model: "small", system_prompt: prompt }] });
      return (await workspace.run(["apply", FILE, "--label", "production", "--json", ...flags])).json.apps[0];
    }

    expect(await apply("One.")).toMatchObject({ version: 1, changes: ["version", "label"] });
    expect(await apply("One.")).toMatchObject({ version: 1, changes: [] });
    const planned = await apply("Two.", "--dry-run");
    expect(planned).toMatchObject({ version: 2, previous: 1, changes: ["version", "label"] });
    expect(planned.diff).toContain("-  system_prompt: One.\n+  system_prompt: Two.");
    expect((await chatWith(server, "tutor@2")).status).toBe(404);
    await apply("Two.");
    await apply("Three.");
    expect([await answer(), await answer("tutor@1")]).toEqual(["Three.", "One."]);

    const { stdout } = await workspace.run(["label", "rollback", "tutor"]);
    expect([stdout, await answer()]).toEqual(["production is back at tutor v2. It pointed at v3.\n", "Two."]);
    await server.api.post(`${LABEL}/rollback`, { from: 2 });
    expect((await server.api.request("POST", `${LABEL}/rollback`, { from: 2 })).body.error.message).toContain(
      "no longer points",
    );
    expect((await server.api.request("POST", `${LABEL}/rollback`)).body.error.message).toContain("before v1");
    expect(await answer()).toBe("One.");

    await server.api.delete(LABEL);
    expect(await answer()).toBe("Three.");
    const newest = await server.api.get(`${LABEL}/history?limit=4`);
    const oldest = await server.api.get(`${LABEL}/history?cursor=${newest.nextCursor}`);
    expect(
      [...newest.items, ...oldest.items].map(({ version, rollback }) => (rollback ? -version : version)),
    ).toEqual([null, -1, -2, 3, 2, 1]);
    expect((await server.api.post(`${LABEL}/rollback`)).version).toBe(1);
  });

  test("--require-gate takes only a whole run of this version, with no failure since", async () => {
    const model = await startModelServer();
    const suite = {
      cases: [
        { input: "a", expected: "a", tags: ["smoke"] },
        { input: "b", expected: "b" },
      ],
      apps: [{ name: "tutor", model: "small" }],
      checks: [{ equals: "{{ expected }}" }],
    };
    const workspace = await createWorkspace({ database, env: model.env, files: { [FILE]: suite } });
    const run = (...flags) => workspace.run(["run", FILE, "--no-cache", ...flags]);
    const apply = () => workspace.run(["apply", FILE, "--label", "production", "--require-gate"]);
    async function expectRefusal(reason) {
      expect(await apply()).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
    }

    await run("--tag", "smoke", "--model", "small");
    await expectRefusal("run 1 passed, but with --tag and --model");
    expect(await workspace.query("select * from label_moves")).toEqual([]);
    await run();
    expect(await apply()).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("passed its gate in run 2"),
    });
    const [first, second] = suite.cases;
    workspace.write(FILE, { ...suite, cases: [first, { ...second, expected: "c" }] });
    await expectRefusal("run 2 passed, but cases have been added, edited or removed since");
    if (database === "postgres") return;

    workspace.write(FILE, { ...suite, cases: [first] });
    await expectRefusal("cases have been added");
    workspace.write(FILE, { ...suite, checks: [{ contains: "z" }] });
    await expectRefusal("have changed since");
    workspace.write(FILE, { ...suite, apps: [{ name: "tutor", model: "small", temperature: 1 }] });
    await expectRefusal("tutor v2 has not passed its gate: it has never been run");
    workspace.write(FILE, suite);
    model.handler = () => "wrong";
    await run("--tag", "smoke");
    await expectRefusal("run 3 failed");

    model.handler = ({ messages }) => messages.at(-1).content;
    await run();
    workspace.write("more.csv", "input,expected\nc,c\n");
    await workspace.run(["import", "cases", "more.csv", "--dataset", "tutor"]);
    await expectRefusal("run 4 passed, but cases have been added");
    await run();
    workspace.write(FILE, { ...suite, cases: [second, first] });
    expect((await apply()).stdout).toContain("passed its gate in run 5");
  });
});

test("an AI Spec with files and an API serves once its folder is gone, and sends its listed write", async () => {
  const api = await startModelServer(() => ({ body: { id: "T-1" } }));
  const model = await startModelServer(({ body, messages }) => {
    const said = JSON.stringify(messages);
    if (body.tools && !said.includes("T-1")) return { toolCalls: [{ name: "openTicket" }] };
    return said.includes("T-1") ? "Opened T-1." : `Found: ${said.match(/\d+ days/g)}`;
  });
  const paths = {
    "/tickets": { post: { operationId: "openTicket", responses: { 200: { description: "Done" } } } },
  };
  const desk = {
    name: "desk",
    url: api.url,
    schema: "api.yaml",
    headers: { authorization: "Bearer ${DESK_TOKEN}" },
    writes: ["openTicket"],
  };
  const files = {
    "app/helix.yaml": {
      assistants: [
        {
          name: "policy",
          model: "small",
          knowledge: [{ name: "docs", source: { filestore: { path: "docs" } } }],
        },
        { name: "desk", model: "small", apis: [desk] },
      ],
    },
    "app/api.yaml": { openapi: "3.0.0", info: { title: "Desk", version: "1" }, paths },
    "app/docs/shoes.md": "Refunds for shoes take 30 days.",
    "app/docs/hats.md": "Refunds for hats take 14 days.",
    "elsewhere/thumbwheel.yaml": {},
  };
  const workspace = await createWorkspace({ env: { ...model.env, DESK_TOKEN: "desk-token-1234" }, files });
  const applied = await workspace.run(["apply", "app/helix.yaml"]);
  expect(applied.status, applied.stderr).toBe(0);
  rmSync(workspace.path("app"), { recursive: true });
  const server = await workspace.serve({ cwd: "elsewhere" });

  const found = await chatWith(server, "policy", "Refunds?", { variables: { documents: ["docs/hats.md"] } });
  expect(found.body.choices?.[0].message.content, JSON.stringify(found.body)).toMatch(/^Found: 14 days(?!,)/);
  const opened = await chatWith(server, "desk", "Open a ticket");
  expect(opened.body.choices[0]).toMatchObject({
    message: { content: "Opened T-1." },
    finish_reason: "stop",
  });
  expect(api.requests).toMatchObject([
    { path: "/v1/tickets", headers: { authorization: "Bearer desk-token-1234" } },
  ]);
  expect(JSON.stringify(await logOf(server, opened.headers))).not.toContain("desk-token-1234");
});
