import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { PassThrough } from "node:stream";
import { fileURLToPath } from "node:url";
import { cleanEnvironment, watchProcess } from "./processes.ts";

const HOST = fileURLToPath(new URL("command-host.js", import.meta.url));
const MOST_IDLE = 3;

const idle = [];

function startHost() {
  const host = fork(HOST, {
    env: cleanEnvironment(),
    execArgv: [],
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  host.stdout.setEncoding("utf8");
  host.stderr.setEncoding("utf8");
  host.once("exit", () => idle.includes(host) && idle.splice(idle.indexOf(host), 1));
  return Object.assign(host, { folders: new Set() });
}

/** Copies one command's share of a stream, and gives its exit status. */
function copyUntil(mark, source, target) {
  return new Promise((resolve) => {
    source.on("data", function copy(text) {
      const [own, status] = text.split(mark);
      target.write(own);
      if (status === undefined) return;
      source.off("data", copy);
      resolve(Number(status));
    });
  });
}

/**
 * Runs a command in a process that has run others, which spares it the half second of loading. Node never loads a
 * module twice, so a folder that `hasCode` gets a process that has not been in it.
 */
export function startWarm(entry, args, { cwd, env, folder, hasCode }) {
  const place = idle.findLastIndex(({ folders }) => !(hasCode && folders.has(folder)));
  const host = place < 0 ? startHost() : idle.splice(place, 1)[0];
  if (hasCode) host.folders.add(folder);

  let isOver = false;
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const child = Object.assign(new EventEmitter(), {
    stdout,
    stderr,
    kill: (signal) => isOver || host.kill(signal),
  });
  function end(status, signal) {
    isOver = true;
    host.off("close", end);
    setImmediate(() => child.emit("close", status, signal));
  }
  host.on("close", end);

  const endMark = randomUUID();
  Promise.all([copyUntil(endMark, host.stdout, stdout), copyUntil(endMark, host.stderr, stderr)]).then(
    ([status]) => {
      end(status, null);
      if (host.connected && idle.push(host) > MOST_IDLE) idle.shift().disconnect();
    },
  );
  host.send({ entry, args, cwd, env, endMark });
  return watchProcess(child);
}
