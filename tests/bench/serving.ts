import { json } from "node:stream/consumers";
import { addressOf, cleanEnvironment, startNode } from "../support/processes.ts";
import { program } from "./measure.ts";

/** Starts a server, and gives what `work(origin)` measured, with the processor time and memory of that process. */
export async function whileServing(args, env, work) {
  const server = startNode(["--require", program("report-usage.cjs"), ...args], {
    env: { ...cleanEnvironment(), ...env },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const reported = json(server.child.stdio[3]);
  const measured = await addressOf(server)
    .then(work)
    .finally(() => server.kill());
  const usage = await reported;
  const processorSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { ...measured, processorSeconds, megabytes: (usage.maxRSS * 1024) / 1e6 };
}
