import { exec } from "node:child_process";
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { ROOT } from "../../scripts/tools.js";
import { apiAt } from "../support/api.ts";
import { startModelServer } from "../support/model-server.ts";
import { addressOf } from "../support/processes.ts";
import { createWorkspace } from "../support/workspace.ts";

const MINUTES = 60_000;
const SQLITE = "node_modules/better-sqlite3";

const SDK_APP = `
import { Thumbwheel } from "thumbwheel/sdk";
const thumbwheel = new Thumbwheel("packed");
const { id } = thumbwheel.log({ question: "2 + 2", response: "4" });
console.log((await thumbwheel.getLog(id)).output);
export const typed = () =>
  thumbwheel.evaluate({
    dataset: "sums",
    cases: [{ input: "a", expected: 1 }],
    task: async ({ input }) => input.length,
    // @ts-expect-error The output's type follows from the task's.
    scorers: [({ output, expected }) => output > expected, ({ output }) => output.trim() === ""],
  });
`;

async function shell(command, cwd) {
  const { stdout } = await promisify(exec)(command, { cwd, env: { ...process.env, NODE_ENV: "production" } });
  return stdout;
}

async function expectDashboard(url) {
  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(page.match(/<script type="module"[^>]* src="([^"]+)"/)[1], url));
  expect(script.status).toBe(200);
  expect(script.headers.get("content-type")).toContain("javascript");
}

async function projectsAt(url) {
  const { items } = await apiAt(url).get("/api/projects");
  return items.map(({ name }) => name);
}

/** A copy of the source that borrows this checkout's dependencies. Packing it also builds it. */
let clone;
let tarball;

beforeAll(async () => {
  clone = await createWorkspace();
  const source = readdirSync(ROOT).filter((name) => !/^(\.|node_modules$|dist$)|\.tgz$/.test(name));
  for (const name of source)
    cpSync(join(ROOT, name), clone.path(name), {
      recursive: true,
      filter: (path) => !path.endsWith(".venv"),
    });
  symlinkSync(join(ROOT, "node_modules"), clone.path("node_modules"), "junction");
  tarball = clone.path((await shell("npm pack --silent", clone.folder)).trim().split("\n").at(-1));
}, 3 * MINUTES);

test("the tarball, installed elsewhere, starts a suite, runs it and serves the example", {
  timeout: 8 * MINUTES,
}, async () => {
  const home = await createWorkspace({ files: { "package.json": { private: true } } });
  // Compiling SQLite takes minutes, so scripts are off and this checkout's build of the same version is copied.
  const { version } = JSON.parse(readFileSync(join(ROOT, SQLITE, "package.json"), "utf8"));
  await shell(
    `npm install --ignore-scripts --prefer-offline --no-audit "${tarball}" better-sqlite3@${version}`,
    home.folder,
  );
  const user = await createWorkspace({
    database: "sqlite",
    entry: home.path("node_modules/thumbwheel/bin/thumbwheel.js"),
  });

  const binding = join(SQLITE, "build/Release/better_sqlite3.node");
  const missing = await user.run(["example", "add"]);
  home.write(binding, "Built for another machine.");
  for (const { status, stderr } of [missing, await user.run(["example", "add"])]) {
    expect(status).toBe(2);
    expect(stderr).toContain(`run this in ${home.folder}:`);
    expect(stderr).toContain("npm rebuild better-sqlite3");
  }

  cpSync(join(ROOT, binding), home.path(binding));
  const model = await startModelServer(() => "Paris, Mercury or Shakespeare.");
  await user.run(["init"]);
  const { json } = await user.run(["run", "suite.eval.yaml", "--json"], { env: model.env });
  expect(json).toMatchObject({ ok: true, runs: [{ passed: 3 }] });

  const { url } = await user.serve({ args: ["--example"] });
  expect(await projectsAt(url)).toEqual(["my-app", "maths-assistant"]);
  await expectDashboard(url);
  expect(await shell("npm exec --no -- thumbwheel --help", home.folder)).toContain("serve");
  expect(existsSync(home.path("node_modules/thumbwheel/tests"))).toBe(false);

  home.write("app.mts", SDK_APP);
  const compiler = join(ROOT, "node_modules/typescript/bin/tsc");
  for (const modules of ["--module nodenext", "--module esnext --moduleResolution bundler --noEmit"])
    await shell(`node "${compiler}" --strict ${modules} --target es2022 app.mts`, home.folder);
  // With every other package gone, the SDK can have loaded none, and so no server code.
  for (const name of readdirSync(home.path("node_modules")).filter((name) => name !== "thumbwheel"))
    renameSync(home.path("node_modules", name), home.path(`gone ${name}`));
  const app = await createWorkspace({ entry: home.path("app.mjs"), env: { THUMBWHEEL_URL: url } });
  expect(await app.run([])).toMatchObject({ status: 0, stdout: "4\n" });
});

test("npm start adds the example once, and rebuilds only what is stale", async () => {
  const user = await createWorkspace({ database: "sqlite", entry: clone.path("scripts/start.js") });
  const start = async () => {
    const started = user.spawn(["--port", "0"]);
    return { ...started, url: await addressOf(started) };
  };
  const builtAt = () =>
    ["server/main.mjs", "web/index.html"].map((file) => statSync(clone.path("dist", file)).mtimeMs);
  const [serverBuilt, dashboardBuilt] = builtAt();

  const first = await start();
  expect(await projectsAt(first.url)).toEqual(["maths-assistant"]);
  await expectDashboard(first.url);
  await apiAt(first.url).delete("/api/projects/maths-assistant");
  await first.kill();
  expect(builtAt()).toEqual([serverBuilt, dashboardBuilt]);

  utimesSync(clone.path("server/cli/main.ts"), new Date(), new Date());
  const second = await start();
  expect(await projectsAt(second.url)).toEqual([]);
  await second.kill();
  expect(builtAt()[0]).toBeGreaterThan(serverBuilt);
  expect(builtAt()[1]).toBe(dashboardBuilt);
});

test("too old a Node gets a plain message", async () => {
  const pretend = 'Object.defineProperty(process.versions, "node", { value: "20.9.0" });';
  const user = await createWorkspace({
    entry: clone.path("bin/thumbwheel.js"),
    files: { "old.cjs": pretend },
  });
  const { status, stderr } = await user.run(["--help"], { env: { NODE_OPTIONS: "--require ./old.cjs" } });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^Thumbwheel needs Node [\d.]+ or later, and this is 20\.9\.0\. Upgrade Node\.\n$/);
});
