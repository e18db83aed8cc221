import assert from "node:assert/strict";
import { join } from "node:path";
import { request } from "undici";
import { query } from "../support/databases.ts";
import { END, logAt, seeded } from "./log-data.ts";
import { program } from "./measure.ts";
import { whileServing } from "./serving.ts";

export async function postLogs(origin, body) {
  const headers = { "content-type": "application/json" };
  const reply = await request(`${origin}/api/projects/shop/logs`, { method: "POST", headers, body });
  assert.deepEqual((await reply.body.json()).rejected, []);
}

/** The time until every log is acknowledged, after a fifth as many to warm up, beside that of a bare route. */
export function logIngest({ logs, batch, concurrency }) {
  return ({ folder, entry }) => {
    const random = seeded(logs);
    const warmUp = logs / 5;
    const bodies = Array.from({ length: (warmUp + logs) / batch }, (_, place) => {
      const indexes = Array.from({ length: batch }, (_, step) => place * batch + step);
      return JSON.stringify({
        logs: indexes.map((index) => logAt(random, END + index, { index, users: 5000 })),
      });
    });

    async function timeOfSending(origin, some) {
      const start = performance.now();
      const left = some.values();
      const sender = async () => {
        for (const body of left) await postLogs(origin, body);
      };
      await Promise.all(Array.from({ length: concurrency }, sender));
      return (performance.now() - start) / 1000;
    }

    async function send(origin) {
      await timeOfSending(origin, bodies.slice(0, warmUp / batch));
      return { seconds: await timeOfSending(origin, bodies.slice(warmUp / batch)) };
    }

    async function sendAndSearch(origin) {
      const { seconds } = await send(origin);
      const start = performance.now();
      await (await request(`${origin}/api/projects/shop/logs?q=refund&limit=1`)).body.dump();
      const wait = ((performance.now() - start) / 1000).toFixed(1);
      return { seconds, note: `${Math.round(logs / seconds)} a second; all were indexed ${wait} s later` };
    }

    async function measureOn(database, args, work) {
      const measured = await whileServing(args, { THUMBWHEEL_DB: database }, work);
      const [{ stored }] = await query(database, "select count(*) as stored from logs");
      assert.equal(stored, warmUp + logs, "every log is stored");
      return measured;
    }

    return {
      thumbwheel: (round) =>
        measureOn(join(folder, `${round}.db`), [entry, "serve", "--port", "0"], sendAndSearch),
      baseline(round) {
        const database = join(folder, `bare-${round}.db`);
        return measureOn(database, [program("bare-ingest.js"), database], send);
      },
      stop() {},
    };
  };
}
