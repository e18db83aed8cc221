import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";
import { program } from "../bench/measure.ts";
import { apiAt } from "../support/api.ts";
import { startPostgres } from "../support/postgres-server.ts";
import { addressOf, cleanEnvironment, startNode } from "../support/processes.ts";
import { ordersSuite } from "../workers/support.ts";

export const P = "/api/projects/default";
export const HEAP_CAP_MB = 1024;

const PROBE = fileURLToPath(new URL("probe.cjs", import.meta.url));

export const megabytes = (bytes) => Math.round(bytes / 1e6);

/**
 * Gives `work` a folder, a database and an instant model of its own, all on loopback, and ends them afterwards.
 * Every process has a cap on its heap.
 */
export async function withSite({ entry, database }, work) {
  const folder = mkdtempSync(join(tmpdir(), "thumbwheel-stress-"));
  const postgres = database === "postgres" ? await startPostgres({ durable: true }) : undefined;
  assert.ok(postgres || database === "sqlite", "PostgreSQL is not installed.");
  const model = startNode([program("model-server.js"), "0"], {});
  const running = new Set([model]);
  const env = {
    ...cleanEnvironment(),
    THUMBWHEEL_DB: postgres?.url ?? join(folder, "thumbwheel.db"),
    OPENAI_BASE_URL: `${await addressOf(model)}/v1`,
    OPENAI_API_KEY: "sk-stress",
    TMPDIR: folder,
  };

  function start(args) {
    const flags = ["--expose-gc", `--max-old-space-size=${HEAP_CAP_MB}`, "--require", PROBE];
    const stdio = ["pipe", "pipe", "pipe", "pipe", "ipc"];
    const started = startNode([...flags, entry, ...args], { cwd: folder, env, stdio });
    running.add(started);
    started.finished.then(() => running.delete(started));
    return { ...started, usage: text(started.child.stdio[3]).then((said) => said && JSON.parse(said)) };
  }

  async function serve() {
    const started = start(["serve", "--port", "0"]);
    const url = await addressOf(started);
    async function usage() {
      started.child.send("usage");
      const died = started.finished.then(({ stderr }) => assert.fail(`The server died:\n${stderr}`));
      const [reply] = await Promise.race([once(started.child, "message"), died]);
      assert.ok(reply.peak > 0, "The server did not say what it uses.");
      return reply;
    }
    return { ...started, url, api: apiAt(url), usage };
  }

  /** Stores the app `desk` and the dataset `orders`, with one run of them. */
  async function seed(cases) {
    writeFileSync(join(folder, "orders.eval.yaml"), stringify(ordersSuite(cases)));
    const { status, stderr } = await start(["run", "orders.eval.yaml"]).finished;
    assert.equal(status, 0, stderr);
  }

  const killAll = () => Promise.all([...running].map((started) => started.kill("SIGKILL")));
  try {
    const crashDatabase = () => postgres?.restart();
    return await work({ folder, location: env.THUMBWHEEL_DB, start, serve, seed, crashDatabase, killAll });
  } finally {
    await killAll();
    await postgres?.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** What a server has told its operator of faults. */
export function complaintsOf({ printed }) {
  return `${printed.stdout}\n${printed.stderr}`.split("\n").filter((line) => /error|warn/i.test(line));
}
