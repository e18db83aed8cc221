import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { apiAt } from "../support/api.ts";
import { addressOf, cleanEnvironment, startNode } from "../support/processes.ts";
import { flagChats } from "../themes/support.ts";
import { program } from "./measure.ts";

const TOPICS = "refund parcel password invoice voucher subscription warranty".split(" ");
const WORDS =
  `late missing broken twice abroad today website phone email shop account order friend holiday bank
  week morning support letter price`.split(/\s+/);

/** No two are the same, as repeats would be compared only once. */
function complaint(_, index) {
  const [a, b, c] = [1, 20, 400].map((step) => WORDS[Math.floor(index / step) % 20]);
  return `I asked about my ${TOPICS[index % 7]} before. It is the ${a} and the ${b}, and what about the ${c}?`;
}

/** The first request for an inbox's themes, with no model, beside the same for a smaller inbox. */
export function inboxThemes({ chats, baselineChats }) {
  return ({ folder, entry }) => {
    const themesOf = (count) => async (round) => {
      const server = startNode(["--require", program("report-usage.cjs"), entry, "serve", "--port", "0"], {
        cwd: folder,
        env: { ...cleanEnvironment(), THUMBWHEEL_DB: `${count}-round-${round}.db` },
        stdio: ["pipe", "pipe", "pipe", "pipe"],
      });
      const reported = json(server.child.stdio[3]);
      let seconds;
      try {
        const api = apiAt(await addressOf(server));
        const P = await flagChats(api, "bench", Array.from({ length: count }, complaint));
        const start = performance.now();
        const request = api.get(`${P}/inbox/themes`);
        const end = () => {
          seconds = (performance.now() - start) / 1000;
        };
        request.then(end, end);
        let longestWait = 0;
        while (seconds === undefined) {
          const asked = performance.now();
          await api.get("/api/health");
          longestWait = Math.max(longestWait, performance.now() - asked);
          await sleep(10);
        }
        assert.equal((await request).grouped, count);
        console.error(`Meanwhile another request waited at most ${Math.round(longestWait)} ms.`);
      } finally {
        await server.kill();
      }
      const usage = await reported;
      const processorSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
      return { seconds, processorSeconds, megabytes: (usage.maxRSS * 1024) / 1e6 };
    };
    return { thumbwheel: themesOf(chats), baseline: themesOf(baselineChats), stop() {} };
  };
}
