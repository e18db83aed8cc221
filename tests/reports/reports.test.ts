import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { botSuite, botWorkspace, yesCases } from "../gate/support.ts";
import { startModelServer } from "../support/model-server.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { HOSTILE, hostileSuite } from "./hostile.ts";

/** Every element, by a strict parser, which throws where the XML is not well formed. */
function elementsOf(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => elements.push({ ...attributes, tag: name, text: "" }));
  parser.on("text", (text) => {
    if (elements.length > 0) elements.at(-1).text += text;
  });
  parser.write(xml).close();
  return (tag) => elements.filter((element) => element.tag === tag);
}

/** The nodes that GitHub-flavoured Markdown makes of a text. */
function nodesOf(markdown) {
  const nodes = [];
  const collect = (node) => {
    nodes.push(node);
    node.children?.forEach(collect);
  };
  renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm, () => collect] }, markdown));
  return (...types) => nodes.filter(({ type }) => types.includes(type));
}

describeOnBothDatabases("reports", (database) => {
  test("count every result, and keep hostile text as text", async () => {
    const workspace = await suiteWorkspace(hostileSuite, { database });
    const { status } = await workspace.runSuite("--junit", "out/junit.xml", "--markdown", "out/report.md");
    expect(status).toBe(1);

    const xml = elementsOf(workspace.read("out/junit.xml"));
    const counts = { tests: "7", failures: "4", errors: "1", skipped: "1" };
    expect([...xml("testsuites"), ...xml("testsuite")]).toMatchObject([counts, counts]);
    expect(["testcase", "failure", "error", "skipped"].map((tag) => xml(tag).length)).toEqual([7, 4, 1, 1]);
    expect(xml("failure")[0]).toMatchObject({ type: "a|b <s>", text: expect.stringContaining(HOSTILE[0]) });
    expect(xml("system-out")[0].text).toContain("required_cases: 1 required case did not pass (<i>2)");

    const markdown = workspace.read("out/report.md");
    const nodes = nodesOf(markdown);
    expect(nodes("link", "image", "emphasis")).toEqual([]);
    expect(nodes("html").map(({ value }) => value)).toEqual([
      "<details><summary>",
      "</summary>",
      "</details>",
    ]);
    expect([nodes("table").length, nodes("heading").length]).toEqual([1, 2 + 7]);
    expect(nodes("code", "inlineCode").map(({ value }) => value)).toEqual(
      expect.arrayContaining([HOSTILE[0], HOSTILE[2].replace("\r", "\n"), HOSTILE[3]]),
    );
    expect(markdown.match(/(?<=^#### \S+ ).*/gm)).toEqual([
      ...["Failed: `<i>2`", "Failed: `<i>0`", "Failed: `<i>1`", "Failed: `<i>3`"],
      ...["Error: `lost`", "Not scored: `open`", "Passed: `fine`"],
    ]);
    expect(markdown).toMatch(/Setup\*\*, note:.*\n.*Question.*\n.*Expected.*\n.*Actual.*\n- \*\*Failed/);
  });
});

test("Markdown leads with the comparison and the regressions, and fits a comment", async () => {
  const long = "答え ".repeat(500);
  const cases = yesCases(300, (index) => ({ old: index < 290 ? long : "yes", new: long }));
  const workspace = await botWorkspace({ cases, apps: [{ recorded: "old" }, { recorded: "new" }] });
  await workspace.runSuite("--markdown", "report.md");

  const markdown = workspace.read("report.md");
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536);
  expect(markdown.split("\n")[2]).toMatch(/^\*\*new v1 against old v1: worse\*\*/);
  expect(markdown).toMatch(/### new v1: 300 cases need a look\n\n#### ❌ Regressed: `c290`/);
  const told = markdown.match(/^#### /gm).length;
  expect(told).toBeGreaterThan(10);
  expect(markdown).toContain(`${600 - told} cases did not fit`);
});

test("a case with no input has a title, and what decided it is told first, also when re-scored", async () => {
  const misses = [..."abcdefg"].map((letter) => ({ equals: letter }));
  const workspace = await suiteWorkspace({
    cases: [
      { id: "a", description: "Returns policy", city: "Oslo", said: "no" },
      { id: "b", city: "Rome", day: "Monday", said: "no" },
    ],
    apps: [{ recorded: "said" }],
    checks: [{ max_words: 0, informational: true }, ...misses, { max_cost: 1, only: { ids: "b" } }],
  });
  const { stdout } = await workspace.run(["run", SUITE, "--junit", "junit.xml"]);
  const [{ logId }] = await workspace.resultsOf({ id: "1" });
  const { api } = await workspace.serve();
  await api.post(`/api/projects/default/logs/${logId}/scores`, { scores: [{ name: "toxicity", value: 0 }] });
  workspace.write("report.md", "Built.\n");
  const env = { GITHUB_STEP_SUMMARY: "report.md" };
  await workspace.run(["rescore", "1", SUITE, "--markdown", "report.md", "--junit", "again.xml"], { env });

  expect(stdout).toMatch(/✗ Returns policy → no.*! city: Rome, day: Monday → no/s);
  const names = elementsOf(workspace.read("junit.xml"))("testcase").map(({ name }) => name);
  expect(names).toEqual(["Returns policy [a]", "city: Rome, day: Monday [b]"]);
  const markdown = workspace.read("report.md");
  expect(markdown.match(/(?<=Actual.*\n- )[^:]*/g)).toEqual(["**Failed**, equals", "**Error**, max_cost"]);
  expect(markdown).toContain("- And 3 more checks.");
  expect(workspace.read("again.xml")).toContain("toxicity (scored): 0<");
  expect(markdown).toMatch(/^Built\.\n#/);
});

test("JUnit is never green when the command fails", async () => {
  const files = {
    "skipping.eval.yaml": botSuite({ cases: yesCases(1, () => ({ expected: "" })) }),
    "lost.eval.yaml": botSuite({ apps: [{ module: "./gone.mjs" }] }),
  };
  const workspace = await botWorkspace({ cases: yesCases(1) }, { files });
  expect((await workspace.runWith({}, [".", "--junit", "junit.xml"])).status).toBe(2);

  const xml = elementsOf(workspace.read("junit.xml"));
  expect(xml("testsuites")).toMatchObject([{ tests: "4", failures: "1", errors: "1", skipped: "1" }]);
  expect(xml("failure")).toMatchObject([{ type: "unscored" }]);
  expect(xml("error")[0].message).toContain("gone.mjs");
  for (const { time } of [...xml("testsuite"), ...xml("testcase")]) expect(time).toMatch(/^[\d.]+$/);
});

test("a report that cannot be written is refused before any call, and an export leaves out a judge's calls", async () => {
  const model = await startModelServer(({ prompt }) =>
    prompt === "Hi" ? "Hello" : '{"reason": "Fine.", "verdict": "pass"}',
  );
  const suite = { cases: [{ input: "Hi" }], apps: [{ model: "any" }], checks: [{ judge: "Greets." }] };
  const workspace = await suiteWorkspace(suite, { env: model.env });
  const refusals = await Promise.all(
    [".", SUITE, `${SUITE}/a.html`].map((path) => workspace.runSuite("--html", path)),
  );
  expect([refusals.map(({ status }) => status), model.requests]).toEqual([[2, 2, 2], []]);

  const [result] = await workspace.results();
  expect(result.scores).toEqual([
    { name: "judge", source: "check", value: 1, passed: true, reason: "Fine." },
  ]);
});
