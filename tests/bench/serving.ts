import { json } from "node:stream/consumers";
import { addressOf, cleanEnvironment, startNode } from "../support/processes.ts";
import { program } from "./measure.ts";

/**
 * Starts a server, and gives what `work(origin)` measured, with the processor time and memory of that process.
 * A peer's server may have its own `program` and `addressOf`.
 */
export async function whileServing(args, env, work, other = {}) {
  const server = startNode(["--require", program("report-usage.cjs"), ...args], {
    program: other.program,
    env: { ...cleanEnvironment(), ...env },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const reported = json(server.child.stdio[3]);
  const measured = await (other.addressOf ?? addressOf)(server)
    .then(work)
    .finally(() => server.kill());
  const usage = await reported;
  const processorSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { ...measured, processorSeconds, megabytes: (usage.maxRSS * 1024) / 1e6 };
}
