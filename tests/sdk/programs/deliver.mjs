import { Thumbwheel } from "thumbwheel/sdk";

const [project, ending, count, bufferSize] = process.argv.slice(2);
const thumbwheel = new Thumbwheel(project, { bufferSize: Number(bufferSize) });
if (ending === "own-handler") process.once("SIGTERM", () => setTimeout(() => process.exit(7), 20));
for (let number = 0; number < Number(count); number++) thumbwheel.log({ input: number, output: "ok" });

if (ending === "exit") process.exit(3);
if (ending === "crash") throw new Error("the app's own fault");
if (ending === "flush") console.log(await thumbwheel.flush({ timeoutMs: 50_000 }));
if (ending === "signal" || ending === "own-handler") {
  process.kill(process.pid, "SIGTERM");
  setInterval(() => {}, 1000);
}
if (ending === "tokens") {
  const tokens = Promise.all(["a", "b"].map((logId) => thumbwheel.feedbackToken({ logId })));
  console.log(JSON.stringify(await tokens.catch(({ status }) => [status])));
}
if (ending === "give-up") console.log(await thumbwheel.flush({ timeoutMs: 300 }));
