import { beforeAll, expect, test } from "vitest";
import { clientScript, logOf } from "../gateway/support.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { createApp, describeBothSdks } from "./support.ts";

let server;
beforeAll(async () => {
  const model = await startModelServer(clientScript);
  server = await (await createWorkspace({ env: model.env })).serve();
});

describeBothSdks("OpenAI's client", (language) => {
  test("works through the gateway, streaming and with tools, and its calls are logged", async () => {
    const { json } = await (await createApp(language, server.url)).run("use_gateway", language);

    expect(json).toEqual({
      whole: "Heard: Hi",
      logId: expect.any(String),
      streamed: "Looking at 東京.",
      arguments: ['{"city":"東京"}', '{"zone":"JST"}'],
      response: "Noted.",
      events: ["response.output_text.delta", "response.completed"],
      vector: [0.5, -1],
      refused: ["rate", "7"],
    });
    const filter = encodeURIComponent(`metadata.model = "${language}"`);
    const listed = async () =>
      (await server.api.request("GET", `/api/projects/default/logs?filter=${filter}`)).body.items;
    await expect.poll(listed, { timeout: 20_000 }).toHaveLength(5);
    const logs = await Promise.all((await listed()).reverse().map(({ id }) => logOf(server, id)));
    const noted = {
      input: [{ role: "user", content: "Note it" }],
      output: "Noted.",
      usage: { inputTokens: 3, outputTokens: 4 },
      steps: [{ kind: "model" }, { kind: "tool", name: "note", input: { n: 1 } }],
    };
    expect(logs).toMatchObject([
      { id: json.logId, output: "Heard: Hi", userId: "ada", usage: { inputTokens: 10, outputTokens: 5 } },
      {
        output: "Looking at 東京.",
        usage: { inputTokens: 7, outputTokens: 9 },
        steps: [{}, { name: "weather", input: { city: "東京" } }, { name: "time", input: { zone: "JST" } }],
      },
      noted,
      noted,
      { output: null, error: "HTTP 429: Slow down" },
    ]);
  });
});
