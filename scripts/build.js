import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { executePackage, ROOT } from "./tools.js";

// Under Vitest NODE_ENV is "test", which would bundle React's development build.
const options = { env: { ...process.env, NODE_ENV: "production" } };

function bundle(parts, folder) {
  const filters = parts.flatMap((part) => ["--filter", part]);
  return executePackage("tsdown", [...filters, "--out-dir", folder, "--logLevel", "error"], options);
}

export function buildServer(folder) {
  return bundle(["server", "widget"], join(folder, "server"));
}

export function buildSdk(folder) {
  return bundle(["sdk"], join(folder, "sdk"));
}

export function buildDashboard(folder) {
  return executePackage("vite", ["build", "--outDir", join(folder, "web"), "--logLevel", "error"], options);
}

/** Folders count too, as deleting a file changes only its folder. */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => lastChange(join(path, name))));
}

function isStale(output, sources) {
  const built = lastChange(join(ROOT, output));
  return [...sources, "shared", "package-lock.json"].some((source) => lastChange(join(ROOT, source)) > built);
}

export async function buildWhatIsStale() {
  const dist = join(ROOT, "dist");
  if (isStale("dist/server/main.mjs", ["server", "sdk/widget", "tsdown.config.ts"])) {
    console.error("Building the server.");
    await buildServer(dist);
  }
  if (isStale("dist/sdk/index.mjs", ["sdk/typescript", "tsdown.config.ts"])) {
    console.error("Building the SDK.");
    await buildSdk(dist);
  }
  if (isStale("dist/web/index.html", ["web", "vite.config.ts"])) {
    console.error("Building the dashboard.");
    await buildDashboard(dist);
  }
}
