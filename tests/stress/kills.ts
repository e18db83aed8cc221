import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { query } from "../support/databases.ts";
import { seededRandom } from "../support/random.ts";
import { runOnce } from "../workers/support.ts";
import { P, withSite } from "./site.ts";

const CASES = 300;
const BATCH = 20;
const LONGEST_LIFE_MS = 1500;

async function idsListed(api, path) {
  const ids = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await api.get(`${P}/${path}&limit=1000&cursor=${cursor}`);
    ids.push(...page.items.map(({ id }) => id));
    cursor = page.nextCursor;
  }
  return ids;
}

/** How each kind of write is made, which gives the ids that were acknowledged, and how the stored ones are listed. */
function writesOf(location, reviewedLog) {
  const column = (sql) => async () => (await query(location, sql)).map((row) => Object.values(row)[0]);
  return {
    logs: {
      async write(api, id) {
        const logs = Array.from({ length: BATCH }, (_, index) => ({
          id: `${id}/${index}`,
          input: "Where is my parcel?",
          output: "On its way. ".repeat(80),
        }));
        return (await api.post(`${P}/logs`, { logs })).ids;
      },
      // Through search, so that its index, which is filled in the background, must have survived too.
      stored: (api) => idsListed(api, "logs?q=parcel"),
    },
    traces: {
      async write(api, id) {
        const traceId = Buffer.from(id).toString("hex").padStart(32, "0");
        const attributes = [{ key: "gen_ai.operation.name", value: { stringValue: "chat" } }];
        const span = { traceId, spanId: "00000000000000a1", name: "chat", attributes };
        await api.post("/v1/traces", { resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] });
        return [traceId];
      },
      stored: column("select id from logs"),
    },
    reviews: {
      async write(api, id) {
        await api.post(`${P}/reviews`, {
          reviews: [{ id, logId: reviewedLog, verdict: "up", reviewer: id }],
        });
        return [id];
      },
      stored: column("select id from reviews"),
    },
    feedback: {
      async write(api, id) {
        await api.post(`${P}/feedback`, { logId: id, verdict: "down" });
        return [id];
      },
      stored: column("select log_id from feedback"),
    },
    cases: {
      async write(api, id) {
        await api.post(`${P}/datasets/added/cases`, { cases: [{ id, input: `Question ${id}` }] });
        return [id];
      },
      stored: (api) => idsListed(api, "datasets/added/cases?"),
    },
  };
}

async function faultsOfRuns(api, location, runs) {
  const faults = [];
  for (const id of runs) {
    const { status, passed } = await runOnce(api, id, undefined, 500);
    const [{ logs }] = await query(location, `select count(*) as logs from logs where run_id = '${id}'`);
    if (status !== "finished" || passed !== CASES || Number(logs) !== CASES)
      faults.push(`A run of ${CASES} cases is ${status}, with ${passed} passed and ${logs} logs.`);
  }
  return faults;
}

/** Kills a busy server `rounds` times, and then looks for every write that it had acknowledged. */
export function kills({ rounds = 50, seed, ...options }) {
  return withSite(options, async (site) => {
    const random = seededRandom(seed);
    await site.seed(CASES);
    const [{ id: reviewedLog }] = await query(site.location, "select id from logs limit 1");
    const writes = Object.entries(writesOf(site.location, reviewedLog));
    const acknowledged = new Map(writes.map(([name]) => [name, []]));
    const [runs, faults] = [[], []];
    let [sent, cutOff] = [0, 0];

    for (let round = 0; round < rounds; round++) {
      const { api, kill } = await site.serve();
      if (round % 10 === 0)
        runs.push((await api.post(`${P}/runs`, { app: "desk", dataset: "orders", cache: false })).id);
      let isKilled = false;
      const receipts = new EventEmitter();
      const writing = writes.map(async ([name, { write }]) => {
        try {
          while (!isKilled) {
            acknowledged.get(name).push(...(await write(api, `w${sent++}`)));
            receipts.emit(name);
          }
        } catch (error) {
          if (isKilled) cutOff++;
          else faults.push(`${name}: ${error.cause ?? error.message}`);
        }
      });
      // From a receipt of each kind, so that every kill has all of them to lose, however slow the machine.
      await Promise.race([Promise.all(writes.map(([name]) => once(receipts, name))), ...writing]);
      await sleep(random() * LONGEST_LIFE_MS);
      isKilled = true;
      await Promise.all([kill("SIGKILL"), round % 5 === 4 && site.crashDatabase(), ...writing]);
    }

    const { api } = await site.serve();
    const counts = [];
    for (const [name, { stored }] of writes) {
      const found = new Set(await stored(api));
      const lost = acknowledged.get(name).filter((id) => !found.has(id));
      counts.push(`${name} ${acknowledged.get(name).length}`);
      if (lost.length > 0) faults.push(`${lost.length} ${name} are lost, such as ${lost[0]}.`);
      if (acknowledged.get(name).length === 0) faults.push(`No ${name} were acknowledged.`);
      if (name === "logs" && found.size % BATCH !== 0) faults.push("A batch of logs was stored in part.");
    }
    faults.push(...(await faultsOfRuns(api, site.location, runs)));
    if (options.database === "sqlite") {
      const [{ integrity_check: integrity }] = await query(site.location, "pragma integrity_check");
      if (integrity !== "ok") faults.push(`The file is damaged: ${integrity}`);
    }
    const notes = [
      `${rounds} kills cut off ${cutOff} requests`,
      `acknowledged: ${counts.join(", ")}`,
      `runs: ${runs.length}`,
    ];
    return { notes, faults };
  });
}
