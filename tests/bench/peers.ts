import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { stringify } from "yaml";
import { measure } from "./measure.ts";
import { casesOf, PROMPT, writeLines } from "./suite-run.ts";

const PEERS = process.env.THUMBWHEEL_BENCH_PEERS;
/** The peers need a later Node than Thumbwheel does. */
export const PEER_NODE = process.env.THUMBWHEEL_BENCH_PEER_NODE ?? process.execPath;

/** Why a peer's rows cannot be measured here, if they cannot. */
export function lacks(peer) {
  if (!PEERS || !existsSync(join(PEERS, "node_modules", peer)))
    return `THUMBWHEEL_BENCH_PEERS names no folder with ${peer} installed`;
  const isOffline = Object.values(networkInterfaces()).every((each) =>
    each.every(({ internal }) => internal),
  );
  // promptfoo reports an event even with telemetry off, and its viewer listens on every interface.
  if (!isOffline) return "peers run only in a network namespace that has nothing but loopback";
}

export function binOf(peer) {
  const folder = join(PEERS, "node_modules", peer);
  return join(folder, JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin[peer]);
}

export function promptfooEnvironment(home) {
  const off = ["TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION"];
  return {
    ...Object.fromEntries(off.map((name) => [`PROMPTFOO_DISABLE_${name}`, "1"])),
    PROMPTFOO_CONFIG_DIR: home,
  };
}

/** Read from its database, as after a cached run its logger times out and drops the summary. */
function storedBy(home) {
  const database = new Database(join(home, "promptfoo.db"), { readonly: true });
  const counts = "sum(success) as passed, count(*) filter (where response ->> 'cached') as cached";
  const stored = database.prepare(`select ${counts} from eval_results`).get();
  database.close();
  return stored;
}

export async function promptfoo({ cases, concurrency, cached }, { folder, env }) {
  const tests = casesOf(cases).map((vars) => ({ vars }));
  const config = {
    prompts: [PROMPT],
    providers: ["openai:chat:gpt-4o-mini"],
    defaultTest: { assert: [{ type: "contains", value: "{{ expected }}" }] },
    tests: "file://cases.jsonl",
  };
  writeLines(join(folder, "cases.jsonl"), tests);
  writeFileSync(join(folder, "promptfooconfig.yaml"), stringify(config));
  const args = [binOf("promptfoo"), "eval", "-j", String(concurrency), "--no-table", "--no-progress-bar"];
  async function run(round) {
    const home = join(folder, `round-${round}`);
    const measured = await measure(cached ? args : [...args, "--no-cache"], {
      cwd: folder,
      env: { ...env, ...promptfooEnvironment(home), PROMPTFOO_CACHE_PATH: join(folder, "cache") },
      program: PEER_NODE,
    });
    assert.deepEqual(storedBy(home), { passed: cases, cached: cached && round > 0 ? cases : 0 });
    return measured;
  }
  if (cached) await run(0);
  return run;
}

export async function evalite({ cases }, { folder, env }) {
  const data = casesOf(cases).map(({ question, expected }) => ({ input: question, expected }));
  const source = `
    import { evalite } from "evalite";
    import OpenAI from "openai";
    const client = new OpenAI();
    evalite("bench", {
      data: ${JSON.stringify(data)},
      async task(question) {
        const messages = [{ role: "user", content: "Answer briefly. " + question }];
        return (await client.chat.completions.create({ model: "gpt-4o-mini", messages })).choices[0].message.content;
      },
      scorers: [{ name: "contains", scorer: ({ output, expected }) => Number(output.includes(expected)) }],
    });`;
  writeFileSync(join(folder, "bench.eval.ts"), source);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  symlinkSync(join(PEERS, "node_modules"), join(folder, "node_modules"));
  // With a threshold, it exits with 1 unless every case passes.
  return () => measure([binOf("evalite"), "--threshold=100"], { cwd: folder, env, program: PEER_NODE });
}
