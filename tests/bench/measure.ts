import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { cleanEnvironment, startNode } from "../support/processes.ts";

export const program = (name) => fileURLToPath(new URL(`programs/${name}`, import.meta.url));

/** Runs a Node script from start to exit. Gives what it printed, and its seconds, processor seconds and peak MB. */
export async function measure(args, { cwd, env, program: node }) {
  const start = performance.now();
  const { child, finished } = startNode(["--require", program("report-usage.cjs"), ...args], {
    cwd,
    program: node,
    env: { ...cleanEnvironment(), ...env },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const [result, usage] = await Promise.all([finished, json(child.stdio[3])]);
  const seconds = (performance.now() - start) / 1000;
  if (result.status !== 0)
    throw new Error(`${args.join(" ")} ended with status ${result.status}:\n${result.stderr}`);
  const processorSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { result, seconds, processorSeconds, megabytes: (usage.maxRSS * 1024) / 1e6 };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
