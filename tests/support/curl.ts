import { spawnSync } from "node:child_process";

/** The manual's examples need a shell, and curl 7.84 or later. */
export const HAS_CURL = /^curl ([89]|7\.8[4-9])/.test(spawnSync("sh", ["-c", "curl --version"]).stdout ?? "");
