#!/usr/bin/env node
import "./node-version.js";
import { existsSync } from "node:fs";

const entry = new URL("../dist/server/main.mjs", import.meta.url);

if (!existsSync(entry)) {
  console.error('Thumbwheel is not built yet. Run "npm run build" in its folder.');
  process.exit(2);
}
import(entry.href);
