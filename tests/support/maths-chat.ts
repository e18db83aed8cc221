import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSdk } from "../../scripts/build.js";
import { ROOT } from "../../scripts/tools.js";
import { cleanUp } from "./cleanup.ts";
import { addressOf, cleanEnvironment, startNode } from "./processes.ts";

/** In place, the example would find `thumbwheel/sdk` in dist/, which tests neither build nor read. */
async function copyWithFreshSdk() {
  const folder = mkdtempSync(join(process.env.THUMBWHEEL_TEST_BUILD, "chat-"));
  cpSync(join(ROOT, "datasets", "maths-assistant"), folder, { recursive: true });
  const manifest = { name: "thumbwheel", type: "module", exports: { "./sdk": "./sdk/index.mjs" } };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  await buildSdk(folder);
  return folder;
}

/** Starts the maths assistant's chat page in front of a Thumbwheel server and a model, and gives its address. */
export async function startMathsChat({ thumbwheel, model, args = [] }) {
  const script = join(await copyWithFreshSdk(), "chat.js");
  const env = { ...cleanEnvironment(), ...model.env, THUMBWHEEL_URL: thumbwheel };
  const started = startNode([script, "--port", "0", ...args], { env });
  cleanUp(() => started.kill("SIGKILL"));
  return addressOf(started);
}
