#!/usr/bin/env node
// Plain syntax only, so that a Node too old for the rest can still say so.
import { existsSync, readFileSync } from "node:fs";

const manifest = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const oldestNode = manifest.engines.node.replace(">=", "");
const entry = new URL("../dist/server/main.mjs", import.meta.url);

if (process.versions.node.localeCompare(oldestNode, "en", { numeric: true }) < 0) {
  console.error(
    `Thumbwheel needs Node ${oldestNode} or later, and this is ${process.versions.node}. Upgrade Node.`,
  );
  process.exitCode = 2;
} else if (!existsSync(entry)) {
  console.error('Thumbwheel is not built yet. Run "npm install" in its folder.');
  process.exitCode = 2;
} else {
  import(entry.href);
}
