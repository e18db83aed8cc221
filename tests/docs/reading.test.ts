import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { toString as textOf } from "mdast-util-to-string";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/tools.js";
import { YamlFile } from "../../server/base/yaml-file.ts";
import { createProgram } from "../../server/cli/program.ts";
import { keepsDigits } from "../../server/suites/suite-file.ts";
import { serverConfigSchema } from "../../shared/apps/server-config.ts";
import { suiteSchema } from "../../shared/runs/suite.ts";
import { blocksFor, isExcused, NOT_RUN, useOf } from "./blocks.ts";
import { BLOCKS, faultsIn, NODES, nodesOf, pointedAt } from "./pages.ts";
import { commandsIn } from "./shell.ts";

const fenced = (lang, text) => `\`\`\`${lang}\n${text}\n\`\`\``;

/** The manual has no such fault, and each of the faulty pages has one. */
function expectSound(faultsOf, faultyPages) {
  expect(faultsIn(NODES, faultsOf)).toEqual([]);
  for (const text of faultyPages)
    expect(faultsIn(nodesOf("docs/cli.md", text), faultsOf), text).toHaveLength(1);
}

function thrownBy(work) {
  try {
    work();
    return [];
  } catch (error) {
    return [error.message];
  }
}

test("every block is tested, or excused with a reason", () => {
  const faultsOf = (node) => (node.type === "code" && !useOf(node) ? ["no test takes this block"] : []);
  expectSound(faultsOf, [fenced("ruby", "puts 1"), fenced("", "Some output")]);
  expect(NOT_RUN.filter((excuse) => !BLOCKS.some((block) => isExcused(block, [excuse])))).toEqual([]);
  expect(() => pointedAt("http://127.0.0.1:1", "curl https://example.com/")).toThrow("example.com");
});

test("every relative link and anchor resolves", () => {
  function faultsOf({ url, page }) {
    if (url === undefined || /^\w+:/.test(url)) return [];
    const [path, anchor] = url.split("#");
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, target))) return [`${url} is not there`];
    const slugger = new Slugger();
    const headings = NODES.filter((node) => node.type === "heading" && join(node.page) === join(target));
    const anchors = headings.map((heading) => slugger.slug(textOf(heading)));
    return anchor && !anchors.includes(anchor) ? [`${url} names no heading`] : [];
  }
  expectSound(faultsOf, ["[a](gone.md)", "[a](suites.md#gone)", "[a](#gone)", "![a](images/gone.png)"]);
});

test("every YAML example fits the schema of a suite or of thumbwheel.yaml", () => {
  const partOfSuite = suiteSchema.partial();
  const schemas = [partOfSuite, serverConfigSchema, suiteSchema.shape.apps, suiteSchema.shape.checks];
  function faultsOf(node) {
    if (node.lang !== "yaml" || useOf(node) !== "fragment") return [];
    const file = new YamlFile("example", node.value, { keepsDigits });
    const faults = schemas.map((schema) => thrownBy(() => file.parse(schema)));
    return faults.some((list) => list.length === 0) ? [] : [faults.join("\nor: ")];
  }
  const faulty = ["gate: { min_rate: 1 }", "- contain: a", "- { model: a, promt: b }", "host: []"];
  expectSound(
    faultsOf,
    faulty.map((text) => fenced("yaml", text)),
  );

  for (const { value, place } of [...blocksFor("suite"), ...blocksFor("excused")]) {
    if (/^apps:/m.test(value)) new YamlFile(place, value, { keepsDigits }).parse(suiteSchema);
  }
});

/** The product's commands, with nothing to do and nothing to print. */
function idleProgram(command = createProgram()) {
  command.configureOutput({ writeErr() {}, writeOut() {} });
  if (command.commands.length === 0) command.action(() => {});
  for (const inner of command.commands) idleProgram(inner);
  return command;
}

/** Within a sentence, a command may leave out its arguments. */
function faultsOfMention(words, command = createProgram()) {
  const inner = command.commands.find((one) => one.name() === words[0]);
  if (inner) return faultsOfMention(words.slice(1), inner);
  if (command.commands.length > 0 && /^[a-z]/.test(words[0] ?? ""))
    return [`there is no command ${words[0]}`];
  const flags = ["--help", ...command.options.map(({ long }) => long)];
  const given = words.flatMap((word) => word.match(/--[a-z-]+/) ?? []);
  return given.filter((flag) => !flags.includes(flag)).map((flag) => `${command.name()} has no ${flag}`);
}

test("every command line names real commands and flags", () => {
  const names = createProgram().commands.map((command) => command.name());
  function faultsOf({ type, lang, value }) {
    if (lang === "sh" || lang === "yaml") {
      return commandsIn(value).flatMap((args) => thrownBy(() => idleProgram().parse(args, { from: "user" })));
    }
    if (type !== "inlineCode") return [];
    const isBare = names.some((name) => value.startsWith(`${name} `));
    return commandsIn(isBare ? `thumbwheel ${value}` : value).flatMap((words) => faultsOfMention(words));
  }
  expectSound(faultsOf, [
    fenced("sh", "thumbwheel test a.yaml"),
    fenced("sh", "A=b thumbwheel run a.yaml --repeats none # comment"),
    fenced("sh", "docker compose exec server thumbwheel users add"),
    fenced("sh", "node bin/thumbwheel.js run a.yaml --fast"),
    "`thumbwheel label move`",
    "`apply --force`",
  ]);
});

test("the command line's page names every command", () => {
  const spans = NODES.filter(({ page, type }) => page === "docs/cli.md" && type === "inlineCode");
  const leavesOf = (command) =>
    command.commands.flatMap((inner) =>
      inner.commands.length > 0 ? leavesOf(inner).map((name) => `${inner.name()} ${name}`) : inner.name(),
    );
  const isNamed = (name) => spans.some(({ value }) => `${value} `.startsWith(`${name} `));
  expect([...leavesOf(createProgram()), "label move"].filter((name) => !isNamed(name))).toEqual([
    "label move",
  ]);
});
