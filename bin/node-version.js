// Plain syntax only, so that a Node too old for the rest can still say so.
import { readFileSync } from "node:fs";

const manifest = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const oldest = manifest.engines.node.replace(">=", "");
const current = process.versions.node;

if (current.localeCompare(oldest, "en", { numeric: true }) < 0) {
  console.error(`Thumbwheel needs Node ${oldest} or later, and this is ${current}. Upgrade Node.`);
  process.exit(2);
}
