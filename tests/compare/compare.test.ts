import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";

const P = "/api/projects/default";
const ANSWERS = { p: "yes", f: "no", e: undefined };

/** Each word is a case, with a letter for how it fares in each app: pass, fail or error. */
function suiteOf(words, settings) {
  const cases = words.split(" ").map((word, index) => ({
    id: `c${index}`,
    input: `q${index}`,
    tags: [index % 2 ? "odd" : "even"],
    said: Object.fromEntries([...word].map((letter, app) => [app, ANSWERS[letter]])),
  }));
  const apps = [...words.split(" ")[0]].map((_, app) => ({ name: "tutor", recorded: `said.${app}` }));
  return { cases, apps, checks: [{ equals: "yes" }], ...settings };
}

const repeat = (word, count) => Array(count).fill(word).join(" ");

async function compared(suite, options) {
  const workspace = await suiteWorkspace(suite, options);
  await workspace.runSuite();
  return { ...workspace, compare: (...args) => workspace.run(["compare", ...args]) };
}

describeOnBothDatabases("comparing runs", (database) => {
  test("cases that were added, removed, edited or reordered leave the rest comparable", async () => {
    const suite = suiteOf(`${repeat("fp", 4)} pf ${repeat("pp", 25)} pe pp`);
    const workspace = await compared({ ...suite, apps: [suite.apps[0]] }, { database });
    const cases = [{ id: "new", input: "new", said: { 1: "yes" } }, ...suite.cases.slice(0, -1).reverse()];
    cases[3] = { ...cases[3], input: "reworded" };
    workspace.write(SUITE, {
      ...suite,
      cases,
      apps: [suite.apps[1]],
      checks: [...suite.checks, { contains: "y" }],
    });
    await workspace.runSuite();

    const { json } = await workspace.compare("1", "2", "--json");
    expect(json).toMatchObject({
      ...{ shared: 31, compared: 30, added: 1, removed: 1, edited: 1, errors: { base: 0, new: 1 } },
      ...{
        fixed: 4,
        regressed: 1,
        difference: expect.closeTo(0.1, 9),
        pValue: expect.closeTo(0.375, 9),
        verdict: "inconclusive",
      },
      checks: [{ name: "equals", fixed: 4, regressed: 1 }],
      tags: [
        { name: "even", fixed: 2, regressed: 1 },
        { name: "odd", fixed: 2, regressed: 0 },
      ],
      warnings: [expect.stringContaining('"contains" is new')],
    });
    const [sentence, advice] = (await workspace.compare("1", "2")).stdout.split("\n");
    expect(sentence).toMatch(
      /^tutor v2 against v1: inconclusive, \+10 points \(−6 to 2\d\)\. 4 fixed, 1 regressed\.$/,
    );
    expect(advice).toContain("About 128 cases would settle");
  });

  test("a suite with no checks is compared by its reviews", async () => {
    const workspace = await compared(suiteOf(`${repeat("fp", 6)} pp ff`, { checks: [] }), { database });
    const { api } = await workspace.serve();
    const answers = (await api.get(`${P}/grid?runs=1,2`)).items
      .slice(0, 7)
      .flatMap(({ cells }) => cells.map(({ results }) => results[0]));
    const reviews = answers.map(({ logId, output }) => ({
      logId,
      verdict: output === "yes" ? "up" : "down",
    }));
    await api.post(`${P}/reviews`, { reviews: reviews.slice(-2) });
    expect((await workspace.compare("1", "2")).stdout).toContain("7 cases lack a verdict in one run or both");
    await api.post(`${P}/reviews`, { reviews });
    const { items } = await api.get(`${P}/comparisons?base=1&runs=2`);
    expect(items).toMatchObject([{ by: "reviews", shared: 8, compared: 7, fixed: 6, verdict: "better" }]);
    expect((await workspace.compare("1", "2", "--by", "checks", "--json")).json).toMatchObject({
      compared: 0,
      difference: null,
      verdict: "inconclusive",
    });
  });
});

test("five regressions are inconclusive, six are worse, and two tries at once need more", async () => {
  const workspace = await compared(suiteOf(`${repeat("pff", 5)} ppf ${repeat("ppp", 20)}`));
  const { api } = await workspace.serve();
  const against = async (runs) => (await api.get(`${P}/comparisons?base=1&runs=${runs}`)).items;
  expect(await against("2")).toMatchObject([{ verdict: "inconclusive", interval: [expect.any(Number), 0] }]);
  const [worse] = await against("3");
  expect(worse.verdict).toBe("worse");
  expect(worse.interval[1]).toBeLessThan(0);
  expect((await against("2,3"))[1]).toMatchObject({
    verdict: "inconclusive",
    pValue: expect.closeTo(0.0625, 9),
  });
});

test("a run of an edited app leads with its comparison to the version before, which gates nothing", async () => {
  const suite = suiteOf(repeat("pf", 6), { gate: { min_pass_rate: 0 } });
  const workspace = await suiteWorkspace({ ...suite, apps: [suite.apps[0]] });
  expect((await workspace.run(["run", SUITE])).stdout).not.toContain("against");
  workspace.write(SUITE, { ...suite, apps: [suite.apps[1]] });

  const { status, stdout } = await workspace.run(["run", SUITE]);

  expect(stdout.split("\n")[2]).toMatch(/^tutor v2 against v1: worse, .* 0 fixed, 6 regressed/);
  expect(stdout).toMatch(/grid\?runs=\w+,\w+/);
  expect(status).toBe(0);
});

test("an outage is no regression, and erring on hard cases is no improvement", async () => {
  const workspace = await compared(suiteOf(`${repeat("ffp", 7)} ${repeat("pee", 8)} ppp`));
  expect((await workspace.compare("1", "2", "--json")).json).toMatchObject({
    regressed: 0,
    errors: { new: 8 },
    verdict: "inconclusive",
  });
  expect((await workspace.compare("1", "3")).stdout).toMatch(
    /inconclusive.*7 fixed, 0 regressed\.\n.*only while its errors, on 8 cases/,
  );
});

describeWithReferenceData("published results", () => {
  test("GSM8K gives the discordant counts and p-values of its source, and no verdict on 100 rows", async () => {
    const file = referencePath("gsm8k", "example_model_solutions.jsonl");
    const models = ["6b_finetuning", "6b_verification", "175b_finetuning", "175b_verification"];
    const suite = {
      cases: file,
      apps: models.map((name) => ({ name, recorded: `${name}.solution` })),
      checks: [{ number: "{{ expected }}" }],
    };
    const workspace = await compared(suite);
    const { api } = await workspace.serve();
    for (const [base, next, regressed, fixed, pValue] of [
      [1, 2, 64, 293, 3.929e-36],
      [1, 3, 88, 260, 7.466e-21],
      [1, 4, 43, 499, 1.657e-99],
      [2, 3, 209, 152, 0.003151],
      [2, 4, 79, 306, 1.24e-32],
      [3, 4, 76, 360, 2.891e-45],
    ]) {
      const [found] = (await api.get(`${P}/comparisons?base=${base}&runs=${next}`)).items;
      expect(found).toMatchObject({ regressed, fixed, verdict: fixed > regressed ? "better" : "worse" });
      expect(Number(found.pValue.toPrecision(4))).toBe(pValue);
    }

    workspace.write("first.jsonl", readFileSync(file, "utf8").split("\n").slice(0, 100).join("\n"));
    workspace.write(SUITE, { ...suite, cases: "first.jsonl" });
    await workspace.runSuite();
    expect((await workspace.compare("7", "6", "--json")).json).toMatchObject({
      shared: 100,
      regressed: 13,
      fixed: 13,
      pValue: 1,
      verdict: "inconclusive",
    });
  });
});
