import { parseDocument } from "yaml";
import { BLOCKS } from "./pages.ts";

/** The blocks that no test runs, by language and a text that each holds, with the reason. */
export const NOT_RUN = [
  ["ts", "@aws-sdk/client-bedrock-agent-runtime", "It calls AWS. tests/bedrock replays recorded calls."],
  ["yaml", "module: ./agent.ts", "Its app calls AWS, so it is only validated."],
  ["ts", "../support/workspace.ts", "It is a test, like those in tests/runs."],
  ["html", "<thumbwheel-feedback", "It needs a browser. tests/browser drives the component."],
  ["nginx", "proxy_pass", "It is another program's configuration."],
  ["yaml", "scrape_configs:", "It is another program's configuration."],
  ["yaml", "cimg/node", "It is a job for CircleCI, so only its commands are read."],
  ["yaml", "gh pr comment", "It is a job for GitHub, so only its commands are read."],
  ["text", "http/ cli/", "It is a list of folders."],
  ["text", "Reviewers  Passed  Failed", "It is sample output. tests/calibration holds these figures."],
];

export function isExcused(block, excuses = NOT_RUN) {
  return excuses.some(([lang, text]) => lang === (block.lang ?? "text") && block.value.includes(text));
}

function isWholeSuite({ value }) {
  const keys = Object.keys(parseDocument(value).toJS() ?? {});
  return [["cases", "apps"], ["assistants"], ["prompts"]].some((all) =>
    all.every((key) => keys.includes(key)),
  );
}

/**
 * How a block is tested, if it is. "commands" and "fragment" are only read, by the product's own parsers, as they
 * name files, servers and keys that the reader has. The rest are run.
 */
export function useOf(block) {
  const { page, lang, value, file } = block;
  if (page === "docs/tutorial.md") return "tutorial";
  if (isExcused(block)) return "excused";
  if (lang === "sh") return /\bcurl /.test(value) ? "curl" : "commands";
  if (lang === "yaml") return isWholeSuite(block) ? "suite" : "fragment";
  if (file) return "file";
  if (lang === "ts" || lang === "python") return lang;
  if (lang === "jsonc" && value.includes("run --json")) return "json shapes";
  if (lang === "json" && value.includes('"events"')) return "bedrock call";
  if (page === "docs/logs.md" && /^score </.test(value)) return "filters";
  if (value.includes("tutor v3 against v2:")) return "comparison";
  return undefined;
}

export function blocksFor(use) {
  const blocks = BLOCKS.filter((block) => useOf(block) === use);
  if (blocks.length === 0) throw new Error(`The manual has no block for "${use}".`);
  return blocks;
}
