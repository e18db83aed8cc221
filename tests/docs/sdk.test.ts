import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createApp, describeBothSdks } from "../sdk/support.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { blocksFor } from "./blocks.ts";
import { pointedAt } from "./pages.ts";

describeBothSdks("the manual's examples", (language) => {
  test("run with no error or warning, and reach the server", async () => {
    const model = await startModelServer(() => "-48");
    const files = {
      "tutor.yaml": { apps: [{ name: "tutor", model: "any", prompt: "What is {{ input }}?" }] },
    };
    const workspace = await createWorkspace({ env: model.env, files });
    await workspace.run(["apply", "tutor.yaml", "--label", "production"]);
    const { url, api } = await workspace.serve();
    const app = await createApp(language, url, model.env);
    cpSync(join(import.meta.dirname, "programs"), app.folder, { recursive: true });

    const isPython = language === "python";
    const faulty = { place: "faulty", value: "thumbwheel.gone()" };
    const names = [...blocksFor(isPython ? "python" : "ts"), faulty].map(({ place, value }) => {
      const name = `${place.replace(/\W/g, "_")}.${isPython ? "py" : "mjs"}`;
      app.write(name, pointedAt(url, value));
      return name;
    });
    const started = isPython ? app.python("run_examples.py", ...names) : app.start("run_examples", ...names);
    const { stdout, stderr } = await started.finished;

    expect(stderr).toMatch(/^faulty.*gone.*\s*$/);
    expect(stdout).toContain(`${url}/projects/support-bot/logs`);
    expect((await api.get("/api/projects/support-bot/logs")).items).not.toEqual([]);
    expect((await api.get("/api/projects/default/runs")).items).toMatchObject([
      { app: "tutor", passRate: 1 },
    ]);
    expect(model.requests.map(({ prompt }) => prompt)).toContain("What is 49 - 97?");
  });
});
