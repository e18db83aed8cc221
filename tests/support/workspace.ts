import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import { apiAt } from "./api.ts";
import { cleanUp } from "./cleanup.ts";
import { createPostgresDatabase, query } from "./databases.ts";
import { addressOf, cleanEnvironment, startNode } from "./processes.ts";

export { describeOnBothDatabases } from "./databases.ts";

/** Text and bytes are written as they are, and any other value in the format that the file's name gives. */
function contentOf(name, value) {
  if (typeof value === "string" || value instanceof Uint8Array) return value;
  if (name.endsWith(".jsonl")) return value.map((row) => `${JSON.stringify(row)}\n`).join("");
  return /\.ya?ml$/.test(name) ? stringify(value, { aliasDuplicateObjects: false }) : JSON.stringify(value);
}

/**
 * A temporary folder with its own database, in which the built CLI runs. It is removed, and its processes are
 * ended, after the test. `database` is "sqlite" or "postgres", and `env` goes to every command.
 *
 * @example
 * const workspace = await createWorkspace({ files: { "suite.eval.yaml": { cases, apps } }, env: model.env });
 * const { status, json } = await workspace.run(["run", "suite.eval.yaml", "--json"]);
 * const { url, api } = await workspace.serve();
 */
export async function createWorkspace({
  database = "sqlite",
  files = {},
  env: sharedEnv = {},
  entry = join(process.env.THUMBWHEEL_TEST_BUILD, "server", "main.mjs"),
} = {}) {
  if (!existsSync(entry)) throw new Error("The server did not build. Its errors are above the first test.");
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "thumbwheel-")));
  const path = (...parts) => join(folder, ...parts);
  const postgres = database === "postgres" ? await createPostgresDatabase() : undefined;
  const databaseLocation = postgres?.url ?? path(".thumbwheel", "thumbwheel.db");
  const processes = [];

  cleanUp(async () => {
    for (const { child } of processes) child.kill("SIGKILL");
    await postgres?.drop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  /** Takes a name and its content, or an object of several. */
  function write(name, value) {
    for (const [file, content] of typeof name === "string" ? [[name, value]] : Object.entries(name)) {
      mkdirSync(dirname(path(file)), { recursive: true });
      writeFileSync(path(file), contentOf(file, content));
    }
  }

  function spawn(args, { env, cwd = ".", input } = {}) {
    const variables = { ...cleanEnvironment(), THUMBWHEEL_DB: databaseLocation, ...sharedEnv, ...env };
    const started = startNode([entry, ...args], { cwd: path(cwd), env: variables, input });
    processes.push(started);
    return started;
  }

  async function serve({ args = [], ...options } = {}) {
    const started = spawn(["serve", "--port", "0", ...args], options);
    const url = await addressOf(started);
    return { ...started, url, api: apiAt(url), stop: () => started.kill() };
  }

  write(files);
  return {
    folder,
    databaseLocation,
    path,
    write,
    read: (name) => readFileSync(path(name), "utf8"),
    query: (sql) => query(databaseLocation, sql),
    spawn,
    run: (args, options) => spawn(args, options).finished,
    serve,
  };
}

export function parseLines(jsonl) {
  return jsonl
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
