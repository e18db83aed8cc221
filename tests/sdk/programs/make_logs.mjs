import { setTimeout as sleep } from "node:timers/promises";
import { map, step, Thumbwheel } from "thumbwheel/sdk";

const thumbwheel = new Thumbwheel(process.argv[2], { app: "shop" });
const first = thumbwheel.log({
  question: "Can I get a refund?",
  response: "No.",
  score: 0,
  plan: "pro",
  userId: 42,
});
thumbwheel.log({
  question: "Refund, please",
  response: "Done.",
  score: 0.9,
  scores: { polite: true, ratio: 1 / 0 },
});

const loop = { big: 9007199254740993n, set: new Set([1]), nan: Number.NaN };
loop.self = loop;
thumbwheel.log({
  id: "odd/one",
  input: loop,
  output: "half \ud83d",
  usage: { prompt_tokens: 7, completion_tokens: 2 },
});
loop.big = "changed later";
thumbwheel.log({ input: "refused by the server", latencyMs: -1 });
thumbwheel.log({ input: "x".repeat(9 * 1024 * 1024) });

function answer(name, waitMs) {
  return thumbwheel.trace({ id: name, question: name }, async (trace) => {
    await step(`plan ${name}`, () =>
      map(
        ["a", "b"],
        (part) =>
          step({ kind: "retrieval", name: `search ${part}`, input: name }, async () => {
            await sleep(waitMs);
            return step(`rank ${part}`, () => [name, part]);
          }),
        { concurrency: 1 },
      ),
    );
    if (name === "broken") throw new Error("out of stock");
    trace.set({ score: 1 });
    return `answer to ${name}`;
  });
}
const [, broken] = await Promise.allSettled([answer("whole", 20), answer("broken", 5)]);

let running = 0;
let mostRunning = 0;
async function double(number) {
  mostRunning = Math.max(mostRunning, ++running);
  await sleep(60 - 5 * number);
  running--;
  return 2 * number;
}
const doubled = await map([1, 2, 3, 4, 5, 6, 7], double, { concurrency: 3, progress: true });

const started = [];
function failSecond(number) {
  if (started.push(number) === 2) throw new Error("the second fails");
}
const mapError = await map([1, 2, 3], failSecond, { concurrency: 1 }).catch(({ message }) => message);

await thumbwheel.feedback({ logId: first.id, verdict: "down", correction: "Yes.", userId: 42 });
await thumbwheel.flag({ logId: first.id, reason: "rude" });

console.log(
  JSON.stringify({
    first,
    broken: broken.reason.message,
    map: { doubled, mostRunning, started, mapError },
    low: await thumbwheel.listLogs({ filter: 'score < 0.5 and "refund" in input' }),
    found: (await thumbwheel.listLogs({ q: "refund" })).length,
    limited: (await thumbwheel.listLogs({ limit: 2 })).length,
    badFilter: await thumbwheel.listLogs({ filter: "score <" }).catch(({ status, code }) => [status, code]),
    odd: await thumbwheel.getLog("odd/one"),
    token: await thumbwheel.feedbackToken({ logId: first.id, userId: "ada" }),
    dropped: thumbwheel.dropped,
  }),
);
