import { expect, test } from "vitest";
import { SUITE, suiteWorkspace } from "../support/suites.ts";

test("--watch runs again when a module, the cases or the suite is saved, and outlives a broken file", async () => {
  const suite = {
    cases: "cases.csv",
    apps: [{ module: "./app.mjs" }],
    checks: [{ equals: "{{ expected }}" }],
  };
  const files = { "cases.csv": "input,expected\na,yes\n", "app.mjs": 'export default () => "no";' };
  const workspace = await suiteWorkspace(suite, { files });
  const watcher = workspace.spawn(["run", SUITE, "--watch", "--html", "report.html"]);
  const ended = (runs) => watcher.waitForStderr(new RegExp(`(Watching for changes[^]*){${runs}}`));

  await ended(1);
  workspace.write("app.mjs", 'export default () => "yes";');
  await ended(2);
  workspace.write(SUITE, "cases: [");
  await ended(3);
  workspace.write(SUITE, suite);
  await ended(4);
  workspace.write("cases.csv", "input,expected\na,yes\nb,yes\n");
  await ended(5);
  const { status, stdout, stderr } = await watcher.kill("SIGINT");

  expect(stdout.match(/app v\d: .* of \d/g)).toEqual([
    "app v1: 0 passed, 1 failed of 1",
    "app v2: 1 passed of 1",
    "app v2: 1 passed of 1",
    "app v2: 2 passed of 2",
  ]);
  expect([status, stderr]).toEqual([130, expect.stringContaining("error: suite.eval.yaml line 1")]);
});
