import { join } from "node:path";
import { executePackage } from "./tools.js";

// Under Vitest NODE_ENV is "test", which would bundle React's development build.
const options = { env: { ...process.env, NODE_ENV: "production" } };

export function buildServer(folder) {
  return executePackage("tsdown", ["--out-dir", join(folder, "server"), "--logLevel", "error"], options);
}

export function buildDashboard(folder) {
  return executePackage("vite", ["build", "--outDir", join(folder, "web"), "--logLevel", "warn"], options);
}
