import { expect, test } from "vitest";
import { parse } from "yaml";
import { HAS_CURL } from "../support/curl.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { blocksFor } from "./blocks.ts";
import { commandsIn, runCurl } from "./shell.ts";

const P = "/api/projects/default";
const TOPICS = { sale: "Sale items", coat: "Goods", "order|delivery": "Delivery", PayPal: "We take" };

/** Answers with the line of its instructions that fits, and guesses where there is none. */
function shopAssistant({ messages, prompt }) {
  const [, start] = Object.entries(TOPICS).find(([words]) => new RegExp(words).test(prompt));
  return messages[0].content.split("\n").find((line) => line.startsWith(start)) ?? "Yes, within 30 days.";
}

function patched(text, diff) {
  const without = (sign) =>
    diff
      .split("\n")
      .filter((line) => !line.startsWith(sign))
      .map((line) => line.slice(1))
      .join("\n");
  expect(text).toContain(without("+"));
  return text.replace(without("+"), () => without("-"));
}

test.skipIf(!HAS_CURL)("the tutorial can be followed by copying it", async () => {
  const model = await startModelServer(shopAssistant);
  const workspace = await createWorkspace({ env: model.env });
  const blocks = blocksFor("tutorial");
  const statuses = [];
  let server;
  let printed;

  async function runCommands(script, variables) {
    printed = "";
    for (const args of commandsIn(script, variables)) {
      if (args[0] === "serve") server = await workspace.serve({ args: args.slice(1) });
      else {
        const { status, stdout, stderr } = await workspace.run(args);
        statuses.push(`${args[0]} ${status}`);
        printed += stdout + stderr;
      }
    }
  }

  async function follow({ lang, file, value, place }) {
    if (file) workspace.write(file, lang === "diff" ? patched(workspace.read(file), value) : `${value}\n`);
    else if (lang === "text") for (const line of value.split("\n")) expect(printed, place).toContain(line);
    else if (!value.includes("curl ")) await runCommands(value);
    else {
      const { status, stdout, stderr } = await runCurl(value, { url: server.url, cwd: workspace.folder });
      expect(status, stdout + stderr).toBe(0);
      printed = stdout;
    }
  }

  /** Follows the page up to the block that holds this text, where the reader turns to the dashboard. */
  async function followThrough(text) {
    const count = blocks.findIndex(({ value }) => value.includes(text)) + 1;
    expect(count, text).toBeGreaterThan(0);
    for (const block of blocks.splice(0, count)) await follow(block);
  }
  const itemsOf = async (route) => (await server.api.get(`${P}/${route}`)).items;

  await followThrough("thumbwheel serve");
  const reviews = (await itemsOf("queue")).map(({ logId }) => ({ logId, verdict: "up" }));
  expect(reviews).toHaveLength(4);
  await server.api.post(`${P}/reviews`, { reviews });

  await followThrough("on: pull_request");
  const { steps } = parse(workspace.read(".github/workflows/evals.yml")).jobs.evals;
  await runCommands(steps.at(-1).run, { GITHUB_STEP_SUMMARY: "summary.md" });
  expect(workspace.read("summary.md")).toContain("4 passed of 4");
  expect(await itemsOf("queue")).toEqual([]);

  await followThrough("/feedback");
  const logIds = (await itemsOf("inbox")).map(({ logId }) => logId);
  await server.api.post(`${P}/datasets/support/promotions`, { logIds });

  await followThrough("5 passed of 5");
  expect(blocks).toEqual([]);
  expect(statuses).toEqual(["run 0", "run 0", "apply 0", "pull 0", "run 1", "run 0", "apply 0"]);
  expect(workspace.read("cases.csv")).toMatch(/sale item.*14 days/);

  const messages = [{ role: "user", content: "Can I return a sale item?" }];
  const reply = await server.api.post("/v1/chat/completions", { model: "support@production", messages });
  expect(reply.model).toBe("support@2");
  expect(reply.choices[0].message.content).toContain("14 days");
  const { points } = await server.api.get(`${P}/trends/runs?app=support&dataset=support`);
  expect(points.map(({ version, passRate, datasetChange }) => [version, passRate, !!datasetChange])).toEqual([
    [1, 1, false],
    [1, 1, false],
    [1, 0.8, true],
    [2, 1, false],
  ]);
  expect(await itemsOf("stories")).toMatchObject([{ state: "fixed" }]);
});
