import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT } from "../../scripts/tools.js";
import { createWorkspace } from "../support/workspace.ts";

test("the schema accepts the example and starter suites, and refuses a slip", async () => {
  const workspace = await createWorkspace();
  const [{ json: schema }] = await Promise.all([workspace.run(["schema"]), workspace.run(["init"])]);
  const fits = new Ajv({ allowUnionTypes: true }).compile(schema);
  const examples = globSync("datasets/*/*.eval.yaml", { cwd: ROOT, absolute: true });
  expect(examples.length).toBeGreaterThan(0);

  for (const path of [...examples, workspace.path("suite.eval.yaml")]) {
    expect(fits(parse(readFileSync(path, "utf8"), { merge: true })) || fits.errors, path).toBe(true);
  }
  const suite = parse(workspace.read("suite.eval.yaml"));
  for (const slip of [
    { gate: { min_pass_rate: 90 } },
    { checks: [{ contians: "a" }] },
    { apps: [{ name: "a" }] },
  ]) {
    expect(fits({ ...suite, ...slip }), JSON.stringify(slip)).toBe(false);
  }
});
