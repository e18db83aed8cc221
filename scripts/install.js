// Installs what package-lock.json lists and node_modules lacks. It runs before any dependency is there.
import "../bin/node-version.js";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./tools.js";

function packagesIn(lockfile) {
  const path = join(ROOT, lockfile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

/** False after a first install, or a change of Node's version. */
function sqliteWorks() {
  const open = 'new (require("better-sqlite3"))(":memory:")';
  return spawnSync(process.execPath, ["--eval", open], { cwd: ROOT }).status === 0;
}

function npm(command, remedy) {
  // Where SQLite must be compiled, Node's own headers save a download that fails behind a firewall.
  const prefix = join(process.execPath, "..", "..");
  const headers = existsSync(join(prefix, "include/node/node.h")) && { npm_config_nodedir: prefix };
  const options = { cwd: ROOT, env: { ...headers, ...process.env }, shell: true, stdio: ["inherit", 2, 2] };
  if (spawnSync(`npm ${command}`, options).status === 0) return;
  console.error(`"npm ${command}" failed: see above. ${remedy}`);
  process.exit(2);
}

if (!isInstalled()) {
  console.error("Installing dependencies.");
  // Only SQLite needs its script. Run apart, a failure of it does not undo the whole install.
  npm("install --no-save --include=dev --ignore-scripts", "It needs the npm registry.");
}
if (!sqliteWorks()) {
  console.error("Getting SQLite for this version of Node. Where it must be compiled, that takes minutes.");
  npm(
    "rebuild better-sqlite3 --ignore-scripts=false",
    "Where SQLite cannot be downloaded, compiling it takes Python 3, make and a C++ compiler.",
  );
}
