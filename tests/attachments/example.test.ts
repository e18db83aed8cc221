import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorkspace } from "../support/workspace.ts";
import { EXAMPLE } from "./files.ts";

test("the page-reading example replays with no model server, to the counts in its README", async () => {
  const workspace = await createWorkspace();
  const { json } = await workspace.run(["run", join(EXAMPLE, "suite.eval.yaml"), "--replay", "--json"]);

  const readme = readFileSync(join(EXAMPLE, "README.md"), "utf8");
  const documented = [...readme.matchAll(/^\| v(\d) .* (\d) of 9 +\|$/gm)];
  expect(json.runs).toMatchObject(
    documented.map(([, version, passed]) => ({ version: +version, total: 9, passed: +passed, errors: 0 })),
  );
  // A case that is only a page is known by its file's name.
  expect(await workspace.query("select input_preview from logs")).toContainEqual({
    input_preview: "blank.png",
  });
});
