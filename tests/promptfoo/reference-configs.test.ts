import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { createWorkspace } from "../support/workspace.ts";
import { isJudging } from "./support.ts";

function reply(request) {
  if (request.path.endsWith("/embeddings")) return { embeddings: request.inputs.map(() => [1, 0]) };
  if (isJudging(request)) return '{"reason": "Fine.", "score": 1, "verdict": "pass"}';
  if (request.body.tools) return { toolCalls: [{ name: "get_weather", arguments: { location: "here" } }] };
  return request.prompt;
}

const asked = (model) => model.requests.filter((request) => request.messages && !isJudging(request));

/** The providers, prompts and cases that promptfoo counts; then each app's passes, as the server echoes. */
const CONFIGS = [
  ["config-multiple-translations/promptfooconfig.yaml", 3, 2, 25, { passed: 25 }],
  ["config-multiple-translations/promptfooconfig-scenarios.yaml", 3, 2, 9, { passed: 9 }],
  ["csv-metadata/promptfooconfig.yaml", 1, 1, 3, { passed: 1, failed: 2 }],
  ["getting-started/promptfooconfig.yaml", 2, 2, 2, { failed: 2 }],
  ["openai-chat-history/promptfooconfig.yaml", 1, 1, 3, { unscored: 3 }],
  ["rag-eval/promptfooconfig.yaml", 1, 1, 2, { passed: 2 }],
  ["simple-csv/promptfooconfig.yaml", 1, 2, 4, { failed: 4 }],
  ["tool-use/promptfooconfig.yaml", 4, 1, 4, { unscored: 4 }],
];

describeWithReferenceData("promptfoo's own examples", () => {
  test.each(CONFIGS)("%s", async (file, providers, prompts, total, counts) => {
    const model = await startModelServer(reply);
    const workspace = await createWorkspace();
    const config = referencePath("promptfoo", file);

    const { status, json, stderr } = await workspace.run(["run", config, "--base-url", model.url, "--json"]);

    expect(json.runs, stderr).toMatchObject(Array(providers * prompts).fill({ total, errors: 0, ...counts }));
    expect(status).toBe(counts.failed ? 1 : 0);
    expect(JSON.stringify(asked(model).map(({ messages }) => messages))).not.toMatch(/\{\{|\{%|file:\/\//);
    if (file.startsWith("openai-chat-history")) {
      const roles = asked(model)[0].messages.map(({ role }) => role);
      expect(roles).toEqual(["system", "user", "assistant", "user", "assistant", "user"]);
    }
    if (file.startsWith("tool-use")) {
      for (const { body } of asked(model))
        expect(body.tools[0].function.parameters.required).toEqual(["location"]);
    }
  });
});
