import assert from "node:assert/strict";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { request } from "undici";
import { query } from "../support/databases.ts";
import { addressOf, cleanEnvironment, startNode } from "../support/processes.ts";
import { median, program } from "./measure.ts";

const WARM_UP = 2000;
const BODY = JSON.stringify({
  model: "gpt-4o-mini",
  messages: [{ role: "user", content: "Where is my order? ".repeat(25) }],
});

async function timeOfCall(origin) {
  const start = performance.now();
  const headers = { "content-type": "application/json" };
  const reply = await request(`${origin}/v1/chat/completions`, { method: "POST", headers, body: BODY });
  assert.match(await reply.body.text(), /You asked/);
  return (performance.now() - start) / 1000;
}

/**
 * What the gateway adds to a call, beside what a bare proxy adds. Calls go one at a time, through it and straight
 * to the model by turns. Its seconds are the difference between the two medians, times the number of calls.
 */
export function gatewayLatency({ calls }) {
  return async ({ folder, entry }) => {
    const model = startNode([program("model-server.js"), "0"], {});
    const direct = await addressOf(model);

    async function measureBetween(args, env) {
      const between = startNode(["--require", program("report-usage.cjs"), ...args], {
        cwd: folder,
        env: { ...cleanEnvironment(), ...env },
        stdio: ["pipe", "pipe", "pipe", "pipe"],
      });
      const reported = json(between.child.stdio[3]);
      const times = { through: [], direct: [] };
      try {
        const origin = await addressOf(between);
        for (let call = 0; call < WARM_UP + calls; call++) {
          times.through.push(await timeOfCall(origin));
          times.direct.push(await timeOfCall(direct));
        }
      } finally {
        await between.kill();
      }
      const usage = await reported;
      return {
        seconds: (median(times.through.slice(WARM_UP)) - median(times.direct.slice(WARM_UP))) * calls,
        processorSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
        megabytes: (usage.maxRSS * 1024) / 1e6,
      };
    }

    return {
      async thumbwheel(round) {
        const database = join(folder, `round-${round}.db`);
        const env = {
          OPENAI_BASE_URL: `${direct}/v1`,
          OPENAI_API_KEY: "sk-bench-key",
          THUMBWHEEL_DB: database,
        };
        const measured = await measureBetween([entry, "serve", "--port", "0"], env);
        const [{ stored }] = await query(database, "select count(*) as stored from logs where error is null");
        assert.equal(stored, WARM_UP + calls, "every call is logged");
        return measured;
      },
      baseline: () => measureBetween([program("bare-proxy.js"), direct]),
      stop: () => model.kill(),
    };
  };
}
