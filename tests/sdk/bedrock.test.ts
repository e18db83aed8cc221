import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readAgentLog } from "../../shared/bedrock/agent-log.ts";
import { RECORDINGS, STREAMS } from "../bedrock/support.ts";
import { referencePath } from "../support/reference-data.ts";
import { createWorkspace } from "../support/workspace.ts";
import { createApp, describeBothSdks } from "./support.ts";

const comparable = (steps) =>
  steps.map(({ cost, startedAt, ...step }) => ({ ...step, time: startedAt && Date.parse(startedAt) }));

describeBothSdks("a Bedrock agent's response", (language) => {
  test("becomes the log that the server makes of it, live or saved", async () => {
    const streams = { ...STREAMS };
    for (const name of process.env.THUMBWHEEL_REFERENCE_DATA ? Object.keys(RECORDINGS) : [])
      streams[name] = JSON.parse(
        readFileSync(referencePath("bedrock-agent-traces", `${name}.json`), "utf8"),
      ).events;
    const { url, api } = await (await createWorkspace()).serve();
    const app = await createApp(language, url);
    app.write("streams.json", streams);
    await app.run("log_bedrock");

    for (const form of ["live", "saved"]) {
      const logOf = (name) => api.get(`/api/projects/default/logs/${form}-${name}`);
      for (const [name, events] of Object.entries(streams)) {
        const [log, { steps, output }] = [await logOf(name), await readAgentLog(events)];
        expect([log.input, log.output, comparable(log.steps)]).toEqual([name, output, comparable(steps)]);
      }
      expect(await logOf("answers")).toMatchObject({
        output: "It is 18 °C.",
        error: null,
        conversationId: "s1",
        usage: { inputTokens: 30, outputTokens: 7 },
        steps: [{ name: "nova" }, { input: { days: 2, zip: "00501" }, output: { celsius: 18 } }],
      });
      expect(await logOf("handsBack")).toMatchObject({ error: null, steps: [{ input: { window: true } }] });
      expect(await logOf("timesOut")).toMatchObject({
        output: "It took too long.",
        steps: [{ error: "The code timed out." }, { name: "answer" }],
      });
      expect((await logOf("fails")).error).toBe("The Lambda timed out.");
      expect((await logOf("throttled")).error).toContain("Slow down.");
      expect((await logOf("ends")).error).toContain("without an answer");
    }
  });
});
