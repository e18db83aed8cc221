import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findOnPath } from "../../scripts/tools.js";

/** Debian keeps the server's programs off PATH, in a folder per version. */
const DEBIAN_FOLDER = "/usr/lib/postgresql";

export function findPrograms() {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).sort((a, b) => b - a) : [];
  const candidates = [
    findOnPath("initdb"),
    ...versions.map((name) => join(DEBIAN_FOLDER, name, "bin/initdb")),
  ];
  const initdb = candidates.find((path) => path && existsSync(path));
  return initdb && dirname(realpathSync(initdb));
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Resolves once the server is ready, with a function that ends it at once. */
async function launchServer(program, settings, options) {
  const server = spawn(program, settings, options);
  const exited = once(server, "exit");
  const quit = () => server.kill("SIGQUIT");
  process.once("exit", quit);
  exited.then(() => process.off("exit", quit));
  await new Promise((resolve, reject) => {
    let said = "";
    const listen = (text) => {
      said += text;
      if (!said.includes("ready to accept connections")) return;
      server.stderr.off("data", listen);
      resolve();
    };
    server.stderr.on("data", listen);
    exited.then(() => reject(new Error(`PostgreSQL did not start:\n${said}`)));
  });
  return () => {
    server.kill("SIGQUIT");
    return exited;
  };
}

/** A throwaway server from the installed programs, or nothing where there are none. */
export async function startPostgres({ durable = false } = {}) {
  const programs = findPrograms();
  if (!programs) return undefined;

  const folder = mkdtempSync(join(tmpdir(), "thumbwheel-postgres-"));
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = {
    ...user,
    cwd: folder,
    env: { ...process.env, LC_MESSAGES: "C" },
    stdio: ["ignore", "ignore", "pipe"],
  };
  const locale = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
  const creation = ["-D", folder, "-U", "postgres", "--auth=trust", "--no-sync", `--locale=${locale}`];
  execFileSync(join(programs, "initdb"), creation, options);

  const port = await freePort();
  // -F leaves out fsync, and an empty -k the Unix socket.
  const settings = ["-D", folder, "-h", "127.0.0.1", "-p", String(port), "-k", "", "-N", "300"];
  const launch = () =>
    launchServer(join(programs, "postgres"), durable ? settings : [...settings, "-F"], options);
  let crash = await launch();

  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    /** Ends it as a crash would, and starts it again once `meanwhile` is done. */
    async restart(meanwhile) {
      await crash();
      await meanwhile?.();
      crash = await launch();
    },
    async stop() {
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
