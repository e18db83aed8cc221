import { expect } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, parseLines } from "../support/workspace.ts";

export const CONFIG = "promptfooconfig.yaml";

export function isJudging({ messages }) {
  return String(messages?.[0].content).startsWith("You grade");
}

/** A workspace with a config, whose every provider is pointed at a scripted server that echoes by default. */
export async function withConfig(config, { files = {}, handler = undefined, ...options } = {}) {
  const model = await startModelServer(handler);
  const workspace = await createWorkspace({ files: { [CONFIG]: config, ...files }, ...options });
  const run = (file = CONFIG, ...flags) =>
    workspace.run(["run", file, "--base-url", model.url, "--json", ...flags]);

  /** The results of one app, in the order of the cases. */
  async function results({ json, stderr }, index = 0) {
    expect(json.runs, stderr).toBeDefined();
    return parseLines((await workspace.run(["export", "run", json.runs[index].id])).stdout);
  }

  const prompts = () => model.requests.map(({ prompt }) => prompt).sort();
  return { model, workspace, run, results, prompts };
}
