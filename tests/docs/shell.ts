import { parse } from "shell-quote";
import { cleanEnvironment, startNode } from "../support/processes.ts";
import { pointedAt } from "./pages.ts";

const STRICT_CURL = 'curl() { command curl --disable --silent --show-error --fail-with-body "$@"; }';

/** Runs a script against the server at `url`, and stops at a reply that is no success. Variables last in `cwd`. */
export function runCurl(script, { url, cwd }) {
  const lines = [
    STRICT_CURL,
    "touch .kept",
    ". ./.kept",
    "set -a",
    pointedAt(url, script),
    "export -p > .kept",
  ];
  return startNode(["-ec", lines.join("\n")], { program: "sh", cwd, env: cleanEnvironment() }).finished;
}

const NAMES_THE_CLI = /^(bin\/)?thumbwheel(\.js)?$/;
const LEADS_TO_A_COMMAND = /^(\w+=.*|node|--|server|thumbwheel)$/;

/** The arguments of each `thumbwheel` command in a script, also after `npx`, `node` or `docker exec`. */
export function commandsIn(script, variables = (name) => `$${name}`) {
  const lines = script.replaceAll("\\\n", "").split("\n");
  return lines.flatMap((line) => {
    if (!line.includes("thumbwheel") || /^docker (build|run)/.test(line)) return [];
    const words = parse(line, variables).map((word) => word.pattern ?? word);
    const start = words.findLastIndex(
      (word, index) => NAMES_THE_CLI.test(word) && (index === 0 || LEADS_TO_A_COMMAND.test(words[index - 1])),
    );
    if (start < 0) return [];
    const end = words.findIndex((word, index) => index > start && typeof word !== "string");
    return [words.slice(start + 1, end < 0 ? undefined : end)];
  });
}
