import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { logOf } from "./support.ts";

/** A server that is its own provider must know its port before it starts. */
async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

describeOnBothDatabases("a server that is its own provider", (database) => {
  test("refuses the calls that loop, and not a run of its served app", async () => {
    const model = await startModelServer();
    const port = await freePort();
    const providers = { real: { base_url: model.url }, self: { base_url: `http://127.0.0.1:${port}/v1` } };
    const suiteOf = (...apps) => ({ providers, apps, cases: [{ input: "Hi" }], checks: [{ equals: "Hi" }] });
    const workspace = await createWorkspace({
      database,
      files: {
        "thumbwheel.yaml": { providers, gateway: { provider: "self" } },
        "served.yaml": suiteOf(
          { name: "sound", model: "m", provider: "real" },
          { name: "circular", model: "circular", provider: "self" },
        ),
        "test.yaml": suiteOf({ name: "tester", model: "sound", provider: "self" }),
      },
    });
    expect((await workspace.run(["apply", "served.yaml"])).status).toBe(0);
    const server = await workspace.serve({ args: ["--port", String(port)] });
    const ask = (name, more, headers) =>
      server.api.request(
        "POST",
        "/v1/chat/completions",
        { model: name, messages: [{ role: "user", content: "Hi" }], ...more },
        { headers },
      );

    for (const refused of [await ask("m"), await ask("circular"), await ask("circular", { stream: true })]) {
      expect(refused.status).toBeGreaterThanOrEqual(400);
      expect(refused.body.error.message).toContain("looped back");
    }
    expect((await logOf(server, await ask("m", {}, { "x-thumbwheel-provider": "real" }))).output).toBe("Hi");
    const { json } = await workspace.run(["run", "test.yaml", "--json"]);
    expect(json.runs[0]).toMatchObject({ passed: 1 });
  });
});
