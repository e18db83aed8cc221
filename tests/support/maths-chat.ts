import { join } from "node:path";
import { ROOT } from "../../scripts/tools.js";
import { cleanUp } from "./cleanup.ts";
import { addressOf, cleanEnvironment, startNode } from "./processes.ts";

/** Starts the maths assistant's chat page in front of a Thumbwheel server and a model, and gives its address. */
export function startMathsChat({ thumbwheel, model, args = [] }) {
  const script = join(ROOT, "datasets", "maths-assistant", "chat.js");
  const env = { ...cleanEnvironment(), ...model.env, THUMBWHEEL_URL: thumbwheel };
  const started = startNode([script, "--port", "0", ...args], { env });
  cleanUp(() => started.kill("SIGKILL"));
  return addressOf(started);
}
