import { beforeAll, expect, test } from "vitest";
import { inPieces } from "../serving/support.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { createApp, describeBothSdks } from "./support.ts";

const P = "/api/projects/default";

const tutor = (model) => ({
  ...{ name: "tutor", model, temperature: 0.2, extra_body: { top_k: 4 }, tools: [{ name: "add" }] },
  system_prompt: 'Teach {{ student.name }}, year {{- level }}, {{ tone | default: "kindly" }}. {{ student }}',
  examples: [{ input: "{{ 5 }} - 8", output: -3 }],
  prompt: "{% raw %}{{ sum }}{% endraw %} $${X}: {{ question }}",
});

let [model, server] = [];

beforeAll(async () => {
  model = await startModelServer((request) => inPieces(request, "I am ", request.body.model));
  const looping = { name: "looping", model: "any", prompt: "{% for one in input %}{{ one }}{% endfor %}" };
  const files = { "old.yaml": { apps: [tutor("old"), looping] }, "new.yaml": { apps: [tutor("new")] } };
  const workspace = await createWorkspace({ env: model.env, files });
  for (const file of Object.keys(files)) await workspace.run(["apply", file, "--label", "production"]);
  server = await workspace.serve();
});

describeBothSdks("a released app", (language) => {
  test("answers the official client, gives its prompt to fill, and changes with a rollback", async () => {
    await server.api.put(`${P}/apps/tutor/labels/production`, { version: 2 });
    let fetches = 0;
    const relay = await startModelServer(async ({ path, body }) => {
      if (!path.includes("/prompts/")) return { body: await server.api.post(path, body) };
      return ++fetches > 2 ? { drop: true } : { body: await server.api.get(path) };
    });
    const app = await createApp(language, server.url, { ...model.env, RELAY_URL: new URL(relay.url).origin });
    model.requests.length = 0;

    const { json, stderr } = await app.run("use_release");

    expect(json).toEqual({
      models: ["looping", "looping@production", "tutor", "tutor@production"],
      answer: "I am new",
      afterRollback: "I am old",
      versions: [2, 1, 1],
      faults: [
        'tutor v2 needs the variable "student.name".',
        expect.stringContaining("{% for one in input %}"),
      ],
    });
    expect([fetches, stderr]).toEqual([3, expect.stringContaining("goes on with v1")]);
    const [served, filled] = model.requests;
    expect(filled.body).toEqual(served.body);
    expect(filled.prompt).toBe("{{ sum }} ${X}: {{ 2 }} + 2");
    expect(relay.requests.flatMap(({ body }) => body.logs ?? [])).toMatchObject([
      { app: "tutor", version: 2 },
    ]);
  });
});
