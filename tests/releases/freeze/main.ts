// npm run freeze -- [--overwrite]
import { cpSync, existsSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import manifest from "../../../package.json" with { type: "json" };
import { buildServer } from "../../../scripts/build.js";
import { ROOT } from "../../../scripts/tools.js";
import { createBuildFolder } from "../../support/build-folder.ts";
import { cleanUpAfterFile } from "../../support/cleanup.ts";
import { startPostgres } from "../../support/postgres-server.ts";

const { values } = parseArgs({ options: { overwrite: { type: "boolean" } } });
const target = join(ROOT, "tests", "releases", manifest.version);
if (existsSync(target) && !values.overwrite) {
  console.error(
    `${relative(ROOT, target)} exists, and a release's folder must never change. Raise the version in ` +
      `package.json or, if ${manifest.version} is not released yet, run: npm run freeze -- --overwrite`,
  );
  process.exit(1);
}

const build = createBuildFolder();
await buildServer(build);
const postgres = await startPostgres();
if (!postgres) throw new Error("Freezing a release needs PostgreSQL to be installed.");
try {
  // The tests' support reads these as it loads.
  Object.assign(process.env, { THUMBWHEEL_TEST_BUILD: build, THUMBWHEEL_TEST_POSTGRES: postgres.url });
  const { freeze } = await import("./freeze.ts");
  const draft = join(build, "release");
  await freeze(draft);
  rmSync(target, { recursive: true, force: true });
  cpSync(draft, target, { recursive: true });
  console.error(`Wrote ${relative(ROOT, target)}.`);
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
await cleanUpAfterFile();
await postgres.stop();
// The processes that are kept for further commands would hold this one open.
process.exit();
