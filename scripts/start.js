// `npm start`: from a fresh clone to a dashboard with something in it.
import "./install.js";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildWhatIsStale } from "./build.js";
import { ROOT } from "./tools.js";

const bin = join(ROOT, "bin", "thumbwheel.js");

await buildWhatIsStale().catch((error) => {
  console.error(error.message);
  process.exit(2);
});

// The server takes over this process, so that signals reach it directly.
process.argv.splice(1, 1, bin, "serve", "--example");
await import(pathToFileURL(bin).href);
