import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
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
import { createPostgresDatabase, DEFAULT_DATABASE, query } from "./databases.ts";
import { addressOf, cleanEnvironment, startNode } from "./processes.ts";
import { startWarm } from "./warm-commands.ts";

export { describeOnBothDatabases } from "./databases.ts";

const BUILT = join(process.env.THUMBWHEEL_TEST_BUILD, "server", "main.mjs");

/** These are read once, as a process starts. */
const READ_AT_START = /^(NODE_|FORCE_COLOR|TMPDIR)|_PROXY$/i;

function hasCode(folder) {
  return readdirSync(folder, { recursive: true }).some((name) => /\.[cm]?[jt]sx?$/.test(name));
}

/** Text and bytes are written as they are, and any other value in the format that the file's name gives. */
function contentOf(name, value) {
  if (typeof value === "string" || value instanceof Uint8Array) return value;
  if (name.endsWith(".jsonl")) return value.map((row) => `${JSON.stringify(row)}\n`).join("");
  return /\.ya?ml$/.test(name) ? stringify(value, { aliasDuplicateObjects: false }) : JSON.stringify(value);
}

/** A process that stops in good order can run another command. */
async function stop(started) {
  const impatience = setTimeout(() => started.kill("SIGKILL"), 500);
  await started.kill();
  clearTimeout(impatience);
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
  database = DEFAULT_DATABASE,
  files = {},
  env: sharedEnv = {},
  entry = BUILT,
} = {}) {
  if (!existsSync(entry)) throw new Error("The server did not build. Its errors are above the first test.");
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "thumbwheel-")));
  const path = (...parts) => join(folder, ...parts);
  const postgres = database === "postgres" ? await createPostgresDatabase() : undefined;
  const databaseLocation = postgres?.url ?? path(".thumbwheel", "thumbwheel.db");
  const processes = [];

  cleanUp(async () => {
    await Promise.all(processes.map(stop));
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

  function spawn(args, { env, cwd = ".", input, fresh = false } = {}) {
    const variables = { ...cleanEnvironment(), THUMBWHEEL_DB: databaseLocation, ...sharedEnv, ...env };
    const options = { cwd: path(cwd), env: variables };
    const isSpecial =
      entry !== BUILT ||
      input !== undefined ||
      Object.keys(variables).some(
        (name) => READ_AT_START.test(name) && variables[name] !== process.env[name],
      );
    const started =
      fresh || isSpecial || process.env.THUMBWHEEL_TEST_FRESH
        ? startNode([entry, ...args], { ...options, input })
        : startWarm(entry, args, { ...options, folder, hasCode: hasCode(folder) });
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
