import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { suiteWorkspace } from "../support/suites.ts";

/** It leads every tunnel to `port`, so the names that it is asked for are never looked up. */
async function startProxy(port) {
  const asked = [];
  const proxy = createServer().on("connect", (request, client) => {
    asked.push(request.url);
    const upstream = connect(port, "127.0.0.1", () => {
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      client.pipe(upstream).pipe(client);
    });
    for (const socket of [client, upstream]) socket.on("error", () => socket.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return { asked, url: `http://127.0.0.1:${proxy.address().port}` };
}

test("calls go through the environment's proxy, but for those to this machine", async () => {
  const model = await startModelServer();
  const proxy = await startProxy(new URL(model.url).port);
  const workspace = await suiteWorkspace(
    {
      cases: ["one", "two"],
      apps: [
        { name: "far", model: "m", provider: "far" },
        { name: "near", model: "m" },
      ],
      providers: { far: { base_url: "http://model.invalid:8000/v1" } },
      concurrency: 1,
    },
    { env: { ...model.env, http_proxy: proxy.url, no_proxy: "", NO_PROXY: "" } },
  );

  const { status } = await workspace.run(["run", "suite.eval.yaml"], { fresh: true });

  expect(status).toBe(0);
  expect(model.requests).toHaveLength(4);
  expect(proxy.asked).toEqual(["model.invalid:8000"]);
});
