import assert from "node:assert/strict";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "undici";
import { query } from "../support/databases.ts";
import { startPostgres } from "../support/postgres-server.ts";
import { addressOf, cleanEnvironment, startNode } from "../support/processes.ts";
import { seededRandom } from "../support/random.ts";
import { program } from "./measure.ts";

const VOCABULARY = 30_000;

/** Gives chats in made-up words that are as unevenly common as real ones, which is what sizes a search index. */
function chatMaker() {
  const random = seededRandom("chats");
  const letter = () => String.fromCharCode(97 + Math.floor(26 * random()));
  const words = Array.from({ length: VOCABULARY }, (_, rank) =>
    Array.from({ length: 2 + Math.floor(Math.log(rank + 1) / 1.6) }, letter).join(""),
  );
  const text = (length) =>
    Array.from({ length }, () => words[Math.floor(VOCABULARY ** random()) - 1]).join(" ");
  const system = { role: "system", content: text(100) };
  return () => {
    const [input, output] = [text(30), text(120)];
    const usage = { inputTokens: 170, outputTokens: 160 };
    const messages = [system, { role: "user", content: input }];
    return {
      ...{ input, output, app: "desk", version: "1.4", latencyMs: 900 },
      userId: `user-${Math.floor(5000 * random())}`,
      conversationId: `chat-${Math.floor(1e9 * random())}`,
      metadata: { plan: random() < 0.2 ? "pro" : "free", locale: "en-GB" },
      steps: [{ kind: "model", name: "gpt-4o-mini", input: { messages }, output, usage }],
      scores: [{ name: "resolved", value: random() < 0.8 }],
    };
  };
}

/** Starts a server, and gives what `work` measured on it along with the server's processor time and peak memory. */
async function measureServer(entry, database, work) {
  const server = startNode(["--require", program("report-usage.cjs"), entry, "serve", "--port", "0"], {
    env: { ...cleanEnvironment(), THUMBWHEEL_DB: database },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const reported = json(server.child.stdio[3]);
  const url = `${await addressOf(server)}/api/projects/default/logs`;
  async function send(body) {
    const reply = await request(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
    await reply.body.dump();
    return reply;
  }
  const measured = await work(send).finally(server.kill);
  const { userCPUTime, systemCPUTime, maxRSS } = await reported;
  return {
    ...measured,
    processorSeconds: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: (maxRSS * 1024) / 1e6,
  };
}

const secondsSince = (start) => (performance.now() - start) / 1000;
const atOnce = (length, work) => Promise.all(Array.from({ length }, work));
const countOf = async (database, table) =>
  Number((await query(database, `select count(*) as count from ${table}`))[0].count);

async function bytesOnDisk(url) {
  const [{ all, search }] = await query(
    url,
    "select pg_database_size(current_database()) as all, pg_total_relation_size('log_words') as search",
  );
  return { all: Number(all), search: Number(search) };
}

/** Sends chats to one project on a PostgreSQL that syncs to disk. It is timed until all of them can be searched. */
export function capacity({ logs, baselineLogs, batch, senders }) {
  return ({ entry }) => {
    async function ingest(count) {
      const chat = chatMaker();
      const bodies = Array.from({ length: count / batch }, () =>
        Buffer.from(JSON.stringify({ logs: Array.from({ length: batch }, chat) })),
      );
      const sent = bodies.reduce((sum, { length }) => sum + length, 0);
      const { url, stop } = await startPostgres({ durable: true });
      return measureServer(entry, url, async (send) => {
        const before = await bytesOnDisk(url);
        const start = performance.now();
        await atOnce(senders, async () => {
          while (bodies.length > 0) assert.equal((await send(bodies.pop())).statusCode, 200);
        });
        const accepting = secondsSince(start);
        while ((await countOf(url, "unindexed_logs")) > 0) await sleep(500);
        const seconds = secondsSince(start);
        assert.deepEqual([await countOf(url, "logs"), await countOf(url, "log_words")], [count, count]);
        const after = await bytesOnDisk(url);
        const each = (bytes) => Math.round(bytes / count);
        const note =
          `${each(sent)} bytes of JSON a log took ${each(after.all - before.all)} on disk, ` +
          `${each(after.search - before.search)} of them for search. ` +
          `${Math.round(count / accepting)} logs a second were stored, and ${Math.round(count / seconds)} indexed`;
        return { seconds, note };
      }).finally(stop);
    }
    return { thumbwheel: () => ingest(logs), baseline: () => ingest(baselineLogs), stop() {} };
  };
}

/** Clients that each send a large batch, all at once, to a server on SQLite. */
export function overload({ senders, baselineSenders, batch }) {
  return ({ folder, entry }) => {
    const body = Buffer.from(JSON.stringify({ logs: Array.from({ length: batch }, chatMaker()) }));

    async function flood(count, round) {
      const database = join(folder, `${count}-${round}.db`);
      const replies = { 200: 0, 429: 0 };
      const measured = await measureServer(entry, database, async (send) => {
        const start = performance.now();
        await atOnce(count, async () => {
          const { statusCode } = await send(body);
          assert.ok(statusCode in replies, `a batch gave ${statusCode}`);
          replies[statusCode]++;
        });
        return { seconds: secondsSince(start) };
      });
      assert.equal(
        await countOf(database, "logs"),
        batch * replies[200],
        "just what was acknowledged is stored",
      );
      const size = (body.length / 1e6).toFixed(1);
      return {
        ...measured,
        note: `${replies[200]} batches of ${size} MB were stored, and ${replies[429]} refused`,
      };
    }
    return {
      thumbwheel: (round) => flood(senders, round),
      baseline: (round) => flood(baselineSenders, round),
      stop() {},
    };
  };
}
