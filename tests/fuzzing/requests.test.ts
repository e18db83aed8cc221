import { expect, test } from "vitest";
import { sendGeneratedRequests } from "../stress/generated-requests.ts";
import { startModelServer } from "../support/model-server.ts";
import { addAdmin } from "../support/sign-in.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { ordersSuite } from "../workers/support.ts";

const P = "/api/projects/default";

describeOnBothDatabases("requests generated from the OpenAPI document", (database) => {
  test("get an answer or a refusal, and never a 500", { timeout: 600_000 }, async () => {
    const model = await startModelServer(() => "Fine.");
    const workspace = await createWorkspace({
      database,
      env: model.env,
      files: { "a.yaml": ordersSuite(3) },
    });
    await workspace.run(["run", "a.yaml"]);
    const { url } = await workspace.serve();
    const admin = await addAdmin(workspace, url);

    await admin.post(`${P}/runs`, { app: "desk", dataset: "orders" });
    const withNul = await admin.request("GET", `${P}/preferences/pairs?runs=1,2&cursor=a%00b`);
    expect(withNul.status).toBe(200);
    const input = JSON.parse(`${"[".repeat(200)}${"]".repeat(200)}`);
    const definition = { model: "any", examples: [{ input, output: "a" }] };
    const deep = await admin.request("POST", `${P}/apps/desk/versions`, { definition });
    expect(deep.body.error.message).toContain("limit of 100 levels");

    const { faults, sent, successes } = await sendGeneratedRequests({
      url,
      admin,
      seed: database,
      rounds: 1,
    });
    expect(faults).toEqual([]);
    expect(successes).toBeGreaterThan(sent / 3);
  });
});
