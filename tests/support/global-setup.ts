import type { TestProject } from "vitest/node";
import { buildDashboard, buildSdk, buildServer } from "../../scripts/build.js";
import { findPython, NO_PYTHON, preparePython } from "../../scripts/python.js";
import { createBuildFolder } from "./build-folder.ts";
import { HAS_CURL } from "./curl.ts";
import { startPostgres } from "./postgres-server.ts";

const skipped = new Set();

/** What this machine cannot test is said at once, and named again under the totals. */
function skip(what, why) {
  skipped.add(what);
  console.warn(`Tests of ${what} are skipped. ${why}`);
}

async function prepareSdks(folder) {
  await buildSdk(folder);
  const python = findPython();
  if (!python) return skip("the Python SDK", NO_PYTHON);
  try {
    process.env.THUMBWHEEL_TEST_PYTHON = await preparePython(python);
  } catch (error) {
    if (process.env.THUMBWHEEL_PYTHON) throw error;
    skip("the Python SDK", `What they need could not be installed: ${error.message}`);
  }
}

async function prepareBrowser(folder) {
  const { findChromium } = await import("./chromium.ts");
  try {
    process.env.THUMBWHEEL_CHROMIUM = await findChromium();
  } catch (error) {
    if (process.env.THUMBWHEEL_CHROMIUM) throw error;
    return skip("the dashboard", error.message);
  }
  await buildDashboard(folder);
}

async function prepare(folder, testFiles) {
  // A failed build stops only the tests that run the CLI, in createWorkspace.
  await buildServer(folder).catch((error) => console.error(error.message));
  if (testFiles.some((file) => /\/tests\/(docs\/)?sdk/.test(file))) await prepareSdks(folder);
  if (testFiles.some((file) => file.includes("/tests/browser/"))) await prepareBrowser(folder);
}

export default async function setup(project: TestProject) {
  const folder = createBuildFolder();
  process.env.THUMBWHEEL_TEST_BUILD = folder;
  await prepare(folder, project.vitest.state.getPaths());
  project.onTestsRerun((tests) =>
    prepare(
      folder,
      tests.map(({ moduleId }) => moduleId),
    ),
  );

  if (!HAS_CURL) skip("the tutorial and the curl examples", "Install curl 7.84 or later.");
  if (!process.env.THUMBWHEEL_REFERENCE_DATA)
    skip("public data sets", "Set THUMBWHEEL_REFERENCE_DATA to their folder.");
  const postgres = process.env.THUMBWHEEL_TEST_POSTGRES ? undefined : await startPostgres();
  if (postgres) process.env.THUMBWHEEL_TEST_POSTGRES = postgres.url;
  if (!process.env.THUMBWHEEL_TEST_POSTGRES)
    skip("PostgreSQL", "Install it, or set THUMBWHEEL_TEST_POSTGRES to a URL.");

  return async () => {
    await postgres?.stop();
    if (skipped.size > 0)
      console.warn(`Not tested here: ${[...skipped].join(", ")}. The first lines say why.`);
  };
}
