import { Worker } from "node:worker_threads";

const EXIT_MS = 5000;

// Text, not a file or a function, so that it survives any bundler.
const SENDER = `
import("node:worker_threads").then(async ({ workerData: { url, headers, bodies, state } }) => {
  try {
    for (const body of bodies) {
      const response = await fetch(url, { method: "POST", headers, body, redirect: "manual" });
      Atomics.add(state, 1, JSON.parse(body).logs.length - (await response.json()).rejected.length);
    }
  } catch {}
  Atomics.store(state, 0, 1);
  Atomics.notify(state, 0);
});`;

/**
 * Posts batches of logs, and gives how many logs were stored. While a process exits, after `process.exit()` or a
 * crash too, its event loop no longer turns. So another thread sends them, and this one waits.
 */
export function sendWhileExiting(url: string, headers: Record<string, string>, bodies: string[]): number {
  const state = new Int32Array(new SharedArrayBuffer(8));
  try {
    new Worker(SENDER, { eval: true, execArgv: [], workerData: { url, headers, bodies, state } }).unref();
    Atomics.wait(state, 0, 0, EXIT_MS);
  } catch {
    // Where threads are not allowed, the caller reports these logs as dropped.
  }
  return Atomics.load(state, 1);
}

/**
 * Calls `settle` when the process exits, or is about to die of a SIGTERM that the app does not handle. SIGINT is
 * left alone, as any listener keeps Ctrl-C from ending a busy script.
 */
export function onProcessEnd(settle: () => void): void {
  process.on("exit", settle);
  // First in line, and gone once called, so that other listeners find things as they would without it.
  process.prependOnceListener("SIGTERM", () => {
    if (process.listenerCount("SIGTERM") > 0) return;
    settle();
    process.kill(process.pid, "SIGTERM");
    // The first process of a container outlives that.
    process.exit(143);
  });
}
