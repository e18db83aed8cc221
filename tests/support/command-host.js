// Runs the built CLI's entry file once for each message, as if this process had been started for it.
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const OWN_EVENTS = ["SIGINT", "SIGTERM", "unhandledRejection"];

const exit = process.exit.bind(process);
const writeOut = process.stdout.write.bind(process.stdout);
let count = 0;
// Each export leaves its listeners on stdout, which a process that runs one command never notices.
process.stdout.setMaxListeners(0);

function begin({ entry, args, cwd, env }) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv = [process.execPath, entry, ...args];
  process.exitCode = undefined;
  process.stdout.write = writeOut;
}

/** A real exit would have ended whatever the command left running. */
async function isQuiet() {
  for (let tries = 0; tries < 40; tries++) {
    if (process.getActiveResourcesInfo().every((kind) => kind === "PipeWrap")) return true;
    await sleep(5);
  }
  return false;
}

process.on("message", async (command) => {
  begin(command);
  process.exit = (status) => status === undefined || exit(status);
  await import(`${pathToFileURL(command.entry)}?${count++}`);
  const status = process.exitCode ?? 0;
  if (!(await isQuiet())) exit(status);
  for (const event of OWN_EVENTS) process.removeAllListeners(event);
  const mark = `${command.endMark}${status}\n`;
  writeOut(mark);
  process.stderr.write(mark);
});

process.on("disconnect", () => exit());
