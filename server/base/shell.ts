import { spawn } from "node:child_process";
import { LIMITS, MB } from "../../shared/limits.ts";
import { CallError } from "./calls.ts";

export interface ShellOptions {
  cwd: string;
  stdin: string;
  env?: Record<string, string>;
  signal: AbortSignal;
}

const STDERR_KEPT = 2000;
const hasProcessGroups = process.platform !== "win32";

/** Python ends a traceback with its cause, and a summary or a cell has room only for an error's start. */
function causeFirst(stderr: string): string {
  const cause = /.*\n {2}File "[^\n]*(?:\n {2}[^\n]*)*\n([^\n]+)/s.exec(stderr)?.[1];
  return cause ? `${cause}\n\n${stderr}` : stderr;
}

/** Runs the operator's command and gives its standard output. Data goes in on stdin, never into the command. */
export function runShell(command: string, { cwd, stdin, env, signal }: ShellOptions): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(command, {
      cwd,
      shell: true,
      detached: hasProcessGroups,
      env: { ...process.env, ...env },
    });
    const stdout: Buffer[] = [];
    let size = 0;
    let stderr = "";

    // The shell's own children would outlive it, so the whole group is ended.
    const kill = (): void => {
      try {
        if (child.pid) process.kill(hasProcessGroups ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // It has ended already.
      }
    };
    signal.addEventListener("abort", kill, { once: true });

    child.stdout.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= LIMITS.logBytes) return void stdout.push(chunk);
      kill();
      reject(new CallError(`The command printed more than the limit of ${LIMITS.logBytes / MB} MB a log.`));
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-STDERR_KEPT);
    });
    // A command is free not to read its input.
    child.stdin.on("error", () => {}).end(stdin);
    child.on("error", reject).on("close", (status, endedBy) => {
      signal.removeEventListener("abort", kill);
      if (status === 0) return resolve(Buffer.concat(stdout).toString());
      const end = status === null ? `was ended by ${endedBy}` : `exited with status ${status}`;
      reject(new CallError(`The command ${end}${stderr.trim() ? `: ${causeFirst(stderr.trim())}` : "."}`));
    });
  });
}
