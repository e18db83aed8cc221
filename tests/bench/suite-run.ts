import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { addressOf, startNode } from "../support/processes.ts";
import { measure, program } from "./measure.ts";

export const PROMPT = "Answer briefly. {{ question }}";

const SUITE = {
  cases: "cases.jsonl",
  apps: [{ name: "bench", model: "gpt-4o-mini", prompt: PROMPT }],
  checks: [{ contains: "{{ expected }}" }],
};

export function casesOf(count) {
  return Array.from({ length: count }, (_, index) => ({
    question: `Where is my order number ${index}?`,
    expected: `number ${index}?`,
  }));
}

export function writeLines(path, rows) {
  writeFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
}

// A contestant takes the work and a folder of its own, and gives a function that measures one round.

/** `thumbwheel run` into a new database or, for cached work, into one that has run the suite before. */
async function thumbwheel({ cases, concurrency, cached }, { folder, entry, env }) {
  writeLines(join(folder, "cases.jsonl"), casesOf(cases));
  writeFileSync(join(folder, "bench.eval.yaml"), stringify(SUITE));
  const run = [entry, "run", "bench.eval.yaml", "--concurrency", String(concurrency), "--json"];
  return async (round) => {
    const options = { cwd: folder, env: { ...env, THUMBWHEEL_DB: `round-${round}.db` } };
    if (cached) await measure(run, options);
    const measured = await measure(run, options);
    const [summary] = measured.result.json.runs;
    assert.deepEqual([summary.passed, summary.cached], [cases, cached ? cases : 0]);
    const exported = await measure([entry, "export", "run", summary.id], options);
    assert.equal(exported.result.stdout.trimEnd().split("\n").length, cases, "every result is stored");
    return measured;
  };
}

async function bareLoop({ cases, concurrency }, { folder, env }) {
  writeLines(join(folder, "cases.jsonl"), casesOf(cases));
  return async () => {
    const loop = [program("bare-loop.js"), "cases.jsonl", String(concurrency)];
    const measured = await measure(loop, { cwd: folder, env });
    assert.equal(measured.result.json.passed, cases);
    return measured;
  };
}

/** Thumbwheel itself, on fewer cases. */
export const thumbwheelOn = (cases) => (work, place) => thumbwheel({ ...work, cases }, place);

export async function startModel(delay = 0) {
  const server = startNode([program("model-server.js"), String(delay)], {});
  const env = { OPENAI_BASE_URL: `${await addressOf(server)}/v1`, OPENAI_API_KEY: "sk-bench-key" };
  return { env, stop: () => server.kill() };
}

/** Thumbwheel beside another contestant, on the same cases and model server. */
export function suiteRun(work, baseline = bareLoop) {
  return async ({ folder, entry }) => {
    const { env, stop } = await startModel(work.delay);
    const place = (name) => {
      mkdirSync(join(folder, name));
      return { folder: join(folder, name), entry, env };
    };
    return {
      thumbwheel: await thumbwheel(work, place("thumbwheel")),
      baseline: await baseline(work, place("baseline")),
      stop,
    };
  };
}
