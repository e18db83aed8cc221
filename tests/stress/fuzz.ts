// The parsers run in a process of their own, under a cap on its heap, so that this one can end a hang.
import { fork } from "node:child_process";
import { once } from "node:events";
import { startPostgres } from "../support/postgres-server.ts";
import { HEAP_CAP_MB } from "./site.ts";

const SILENCE_MS = 120_000;
/** Of processor time, so that a busy machine makes no fault. */
const SLOWEST_INPUT_SECONDS = 3;

export async function fuzz({ rounds = 1000, seed, only, database }) {
  const postgres = database === "postgres" ? await startPostgres() : undefined;
  const settings = JSON.stringify({ rounds, seed, only, location: postgres?.url });
  const child = fork(new URL("fuzz-process.ts", import.meta.url), [settings], {
    execArgv: [...process.execArgv, `--max-old-space-size=${HEAP_CAP_MB}`],
  });
  const [notes, faults] = [[], []];
  const watchdog = setTimeout(() => child.kill("SIGKILL"), SILENCE_MS);
  let last = { place: "its start" };
  child.on("message", (message) => {
    watchdog.refresh();
    const seconds = message.seconds - last.seconds;
    if (seconds > SLOWEST_INPUT_SECONDS) faults.push(`${last.place} took ${seconds.toFixed(1)} s.`);
    last = message;
    if (!message.faults) return;
    notes.push(`${message.place}: ${message.accepted} of ${rounds} accepted`);
    faults.push(...message.faults);
  });
  const [status] = await once(child, "close");
  clearTimeout(watchdog);
  await postgres?.stop();
  if (status !== 0) faults.push(`The process hung or died at ${last.place}.`);
  return { notes, faults };
}
