import type { TestProject } from "vitest/node";
import { buildDashboard, buildSdk, buildServer } from "../../scripts/build.js";
import { findPython, NO_PYTHON, preparePython } from "../../scripts/python.js";
import { createBuildFolder } from "./build-folder.ts";
import { startPostgres } from "./postgres-server.ts";

async function prepareSdks(folder) {
  await buildSdk(folder);
  const python = findPython();
  if (python) process.env.THUMBWHEEL_TEST_PYTHON = await preparePython(python);
  else console.warn(`The Python SDK's tests are skipped: ${NO_PYTHON}.`);
}

async function prepare(folder, testFiles) {
  // A failed build stops only the tests that run the CLI, in createWorkspace.
  await buildServer(folder).catch((error) => console.error(error.message));
  if (testFiles.some((file) => file.includes("/tests/sdk/"))) await prepareSdks(folder);
  if (!testFiles.some((file) => file.includes("/tests/browser/"))) return;
  const { findChromium } = await import("./chromium.ts");
  process.env.THUMBWHEEL_CHROMIUM = await findChromium();
  await buildDashboard(folder);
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

  if (!process.env.THUMBWHEEL_REFERENCE_DATA) {
    console.warn("Tests on reference data are skipped. Set THUMBWHEEL_REFERENCE_DATA to its folder.");
  }
  if (process.env.THUMBWHEEL_TEST_POSTGRES) return;
  const postgres = await startPostgres();
  if (postgres) process.env.THUMBWHEEL_TEST_POSTGRES = postgres.url;
  else
    console.warn(
      "PostgreSQL tests are skipped. Install PostgreSQL, or set THUMBWHEEL_TEST_POSTGRES to a URL.",
    );
  return postgres?.stop;
}
