import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { addressOf, startNode } from "../support/processes.ts";
import { measure, program } from "./measure.ts";

const SUITE = {
  cases: "cases.jsonl",
  apps: [{ name: "bench", model: "gpt-4o-mini", prompt: "Answer briefly. {{ question }}" }],
  checks: [{ contains: "{{ expected }}" }],
};

function caseLine(_, index) {
  return `${JSON.stringify({ question: `Where is my order number ${index}?`, expected: `number ${index}?` })}\n`;
}

/** `thumbwheel run` into a new database, beside a bare `openai` loop over the same cases. */
export function suiteRun({ cases, concurrency, delay = 0 }) {
  return async ({ folder, entry }) => {
    writeFileSync(join(folder, "cases.jsonl"), Array.from({ length: cases }, caseLine).join(""));
    writeFileSync(join(folder, "bench.eval.yaml"), stringify(SUITE));
    const model = startNode([program("model-server.js"), String(delay)], {});
    const env = { OPENAI_BASE_URL: `${await addressOf(model)}/v1`, OPENAI_API_KEY: "sk-bench-key" };

    return {
      async thumbwheel(round) {
        const options = { cwd: folder, env: { ...env, THUMBWHEEL_DB: `round-${round}.db` } };
        const run = [entry, "run", "bench.eval.yaml", "--concurrency", String(concurrency), "--json"];
        const measured = await measure(run, options);
        const [{ id, passed, cached }] = measured.result.json.runs;
        assert.deepEqual({ passed, cached }, { passed: cases, cached: 0 });
        const exported = await measure([entry, "export", "run", id], options);
        assert.equal(exported.result.stdout.trimEnd().split("\n").length, cases, "every result is stored");
        return measured;
      },
      async baseline() {
        const loop = [program("bare-loop.js"), "cases.jsonl", String(concurrency)];
        const measured = await measure(loop, { cwd: folder, env });
        assert.equal(measured.result.json.passed, cases);
        return measured;
      },
      stop: () => model.kill(),
    };
  };
}
