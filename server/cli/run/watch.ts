import { spawn } from "node:child_process";
import { once } from "node:events";
import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { glob } from "tinyglobby";
import { isRecord, mapStrings } from "../../../shared/values.ts";
import { YamlFile } from "../../base/yaml-file.ts";
import { interruptSignal } from "../common/interrupt.ts";
import { EXIT, note, say } from "../common/terminal.ts";
import { suitePaths } from "./suites.ts";

/** Asking for times works wherever files do: behind editors that replace a file, and on mounted folders. */
const POLL_MS = 300;
const SCRIPT_OR_DATA = /^[^\n{}]{1,200}\.(?:[cm]?[jt]sx?|py|rb|sh|csv|tsv|xlsx|jsonl?|ya?ml|txt|md|j2)$/i;

interface Named {
  files: string[];
  patterns: string[];
}

/** What a suite names and a run does not write, such as its cases, modules, scripts and `sources`. */
async function namedIn(suite: string): Promise<Named> {
  const named: Named = { files: [], patterns: [] };
  // The run says what is wrong with a suite that cannot be read.
  const file = await YamlFile.read(suite).catch(() => undefined);
  const { recordings, gate, ...read } = isRecord(file?.value) ? file.value : {};
  mapStrings(read, (text, path) => {
    const bare = text.replace(/^file:\/\/(.*?)(:\w+)?$/, "$1");
    if (path.at(-2) === "sources" || bare !== text) named.patterns.push(bare);
    const words = path.at(-1) === "command" ? bare.split(/[\s"']+/) : [bare];
    // Not what a command sends its output to.
    const inputs = words.filter(
      (word, index) => SCRIPT_OR_DATA.test(word) && !/>/.test(word + words[index - 1]),
    );
    named.files.push(...inputs.map((word) => resolve(dirname(suite), word)));
  });
  return named;
}

async function stampOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  return `${path} ${stats?.mtimeMs} ${stats?.size}`;
}

/** Gives a text that differs whenever a watched file does. A suite is read again only after it has changed. */
function stamper(given: string[]): () => Promise<string> {
  const known = new Map<string, Named & { stamp: string }>();
  return async () => {
    const stamps: string[] = [];
    for (const suite of await suitePaths(given).catch(() => [])) {
      const stamp = await stampOf(suite);
      const last = known.get(suite);
      const named = last?.stamp === stamp ? last : { ...(await namedIn(suite)), stamp };
      known.set(suite, named);
      const ignore = ["**/node_modules/**", "**/__pycache__/**"];
      const matched = await glob(named.patterns, { cwd: dirname(suite), absolute: true, ignore });
      stamps.push(stamp, ...(await Promise.all([...named.files, ...matched.sort()].map(stampOf))));
    }
    return stamps.join("\n");
  };
}

/** In a process of its own, as Node never loads a changed module again. */
async function runOnce(signal: AbortSignal): Promise<void> {
  const args = [...process.execArgv, ...process.argv.slice(1).filter((arg) => arg !== "--watch")];
  const child = spawn(process.execPath, args, { stdio: "inherit" });
  const stop = (): boolean => child.kill();
  signal.addEventListener("abort", stop);
  await once(child, "exit").finally(() => signal.removeEventListener("abort", stop));
}

/** Runs the command again after each save, until Ctrl-C. A save during a run waits for its end. */
export async function watch(given: string[]): Promise<number> {
  const signal = interruptSignal();
  const stamp = stamper(given);
  while (!signal.aborted) {
    const before = await stamp();
    await runOnce(signal);
    if (!signal.aborted) say(note.dim("\nWatching for changes. Ctrl-C ends it."));
    while (!signal.aborted && (await stamp()) === before) await sleep(POLL_MS);
    if (signal.aborted) break;
    say(note.dim("A file has changed.\n"));
    // An editor may save several files, or one in several steps.
    await sleep(POLL_MS / 3);
  }
  return EXIT.interrupted;
}
