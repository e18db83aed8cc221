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

/** False where install scripts were off, or after a change of Node's version. */
function sqliteWorks() {
  const open = 'new (require("better-sqlite3"))(":memory:")';
  return spawnSync(process.execPath, ["--eval", open], { cwd: ROOT }).status === 0;
}

function npm(command) {
  // Where SQLite must be compiled, Node's own headers save a download that fails behind a firewall.
  const prefix = join(process.execPath, "..", "..");
  const headers = existsSync(join(prefix, "include/node/node.h")) && { npm_config_nodedir: prefix };
  const options = { cwd: ROOT, env: { ...headers, ...process.env }, shell: true, stdio: ["inherit", 2, 2] };
  if (spawnSync(`npm ${command}`, options).status === 0) return;
  console.error(
    `"npm ${command}" failed: see above. Compiling SQLite takes Python, make and a C++ compiler.`,
  );
  process.exit(2);
}

if (!isInstalled()) {
  console.error("Installing dependencies. This takes a few minutes where SQLite has to be compiled.");
  npm("install --no-save --include=dev");
}
if (!sqliteWorks()) {
  console.error("Building SQLite for this version of Node.");
  npm("rebuild better-sqlite3 --ignore-scripts=false");
}
