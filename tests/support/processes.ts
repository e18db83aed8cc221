import { spawn } from "node:child_process";
import { once } from "node:events";

const LEFT_OUT =
  /^(OPENAI_|THUMBWHEEL_|VITEST|npm_)|_PROXY$|^(CI|FORCE_COLOR|NODE_ENV|NODE_OPTIONS|INIT_CWD)$/i;

/** This process's environment without keys, proxies and colour, so that a developer's own settings play no part. */
export function cleanEnvironment() {
  const kept = Object.entries(process.env).filter(([name]) => !LEFT_OUT.test(name));
  return { ...Object.fromEntries(kept), NO_COLOR: "1" };
}

/** Starts a script, with Node by default. */
export function startNode(args, { input, program = process.execPath, ...options }) {
  const child = spawn(program, args, options);
  child.stdin.end(input);
  return watchProcess(child);
}

/** `finished` gives the process's status, signal, stdout, stderr and, parsed on demand, json. */
export function watchProcess(child) {
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      printed[stream] += text;
    });
  }

  const finished = once(child, "close").then(([status, signal]) =>
    // Not enumerable, so that printing or comparing a result never parses it.
    Object.defineProperty({ status, signal, ...printed }, "json", {
      get() {
        try {
          return JSON.parse(printed.stdout);
        } catch {
          throw new Error(
            `stdout is not JSON (status ${status}):\n${printed.stdout}\nstderr:\n${printed.stderr}`,
          );
        }
      },
    }),
  );

  return {
    child,
    printed,
    finished,
    /** Sends the signal, and gives the result once the process has ended. */
    kill(signal = "SIGTERM") {
      child.kill(signal);
      return finished;
    },
    /** The first match of a pattern on stderr, once there is one. */
    waitForStderr: (pattern) =>
      new Promise((resolve, reject) => {
        const look = () => {
          const match = printed.stderr.match(pattern);
          if (match) resolve(match);
        };
        child.stderr.on("data", look);
        finished.then(() =>
          reject(new Error(`The process ended without printing ${pattern}:\n${printed.stderr}`)),
        );
        look();
      }),
  };
}

/** The address that `thumbwheel serve` prints once it is ready. */
export async function addressOf(started) {
  const [, url] = await started.waitForStderr(/(http:\/\/127\.0\.0\.1:\d+)\D/);
  return url;
}
