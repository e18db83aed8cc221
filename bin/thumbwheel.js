#!/usr/bin/env node
import "./node-version.js";
import { existsSync } from "node:fs";
import module from "node:module";

const entry = new URL("../dist/server/main.mjs", import.meta.url);

if (!existsSync(entry)) {
  console.error('Thumbwheel is not built yet. Run "npm run build" in its folder.');
  process.exit(2);
}
// From Node 22, this spares each command the compiling of its code.
module.enableCompileCache?.();
import(entry.href);
