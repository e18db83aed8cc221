import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { NO_PYTHON, PYTHON_SDK } from "../../scripts/python.js";
import { ROOT } from "../../scripts/tools.js";
import { cleanUp } from "../support/cleanup.ts";
import { cleanEnvironment, startNode } from "../support/processes.ts";
import { createWorkspace } from "../support/workspace.ts";

const PYTHON = process.env.THUMBWHEEL_TEST_PYTHON;

/** Each program exists in both languages and does the same, so that one test holds the two SDKs alike. */
export function describeBothSdks(title, body) {
  describe(`${title}, in TypeScript`, () => body("typescript"));
  describe.skipIf(!PYTHON)(`${title}, in Python${PYTHON ? "" : ` (skipped: ${NO_PYTHON})`}`, () =>
    body("python"),
  );
}

/** A folder in which a user's programs run, with the SDK installed and pointed at `url`. */
export async function createApp(language, url, env = {}) {
  const folder = await createWorkspace();
  cpSync(join(ROOT, "tests/sdk/programs"), folder.folder, { recursive: true });
  cpSync(join(ROOT, "package.json"), folder.path("node_modules/thumbwheel/package.json"));
  cpSync(join(process.env.THUMBWHEEL_TEST_BUILD, "sdk"), folder.path("node_modules/thumbwheel/dist/sdk"), {
    recursive: true,
  });
  symlinkSync(join(ROOT, "node_modules/openai"), folder.path("node_modules/openai"), "junction");

  function spawn(args, options) {
    const variables = { ...cleanEnvironment(), PYTHONUTF8: "1", THUMBWHEEL_URL: url, ...env };
    const started = startNode(args, { cwd: folder.folder, env: variables, ...options });
    cleanUp(() => started.child.kill("SIGKILL"));
    return started;
  }

  const python = (...args) => spawn(args, { program: PYTHON });
  const start = (name, ...args) =>
    language === "python"
      ? python(join(PYTHON_SDK, "tests", `${name}.py`), ...args)
      : spawn([`${name}.mjs`, ...args]);

  async function run(...args) {
    const result = await start(...args).finished;
    expect(result.status, result.stderr).toBe(0);
    return result;
  }

  return { ...folder, python, start, run };
}

/** A log's steps as `parent > name`, in order. */
export function treeOf({ steps }) {
  return steps.map(({ name, parentId }) =>
    [steps.find(({ id }) => id === parentId)?.name, name].filter(Boolean).join(" > "),
  );
}
