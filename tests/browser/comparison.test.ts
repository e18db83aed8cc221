import { expect, test } from "vitest";
import { eventually, expectAccessible, openPage } from "../support/browser.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { cellAt, filterNamed, inputsOnScreen, openGrid, press, runSuite, sumsSuite } from "./grid.ts";

/** Told to be quick, it gets 0 to 7 wrong. Told to be careful, it gets only 9 wrong, and the hard ones. */
function reply({ body, prompt }) {
  const n = Number.parseInt(prompt, 10);
  const isWrong = body.messages[0].content.includes("quick") ? n < 8 : n === 9 || n >= 12;
  return `It is ${isWrong ? "zero" : n + 1}.`;
}

function tutorSuite(manner, length) {
  const apps = [{ name: "tutor", model: "small-model", system_prompt: `Be ${manner} with sums.` }];
  return { ...sumsSuite(length), apps };
}

test("the overview, the trend and the heat map each lead to what changed", async () => {
  const model = await startModelServer(reply);
  const workspace = await createWorkspace({ env: model.env });
  for (const suite of [tutorSuite("quick", 12), tutorSuite("careful", 20)]) {
    workspace.write("suite.eval.yaml", suite);
    await runSuite(workspace);
  }
  const page = await openPage((await workspace.serve()).url);
  const verdict = /tutor v2 against v1: better, \+58 points \(\d+ to \d+\)\. 8 fixed, 1 regressed\./;

  await page.getByRole("region", { name: "tutor on sums" }).getByText(verdict).waitFor();
  await page.getByRole("link", { name: "await review" }).waitFor();
  await expectAccessible(page);
  await page.getByRole("link", { name: "1 case regressed in tutor v2" }).click();
  await page.getByRole("heading", { name: verdict }).waitFor();
  await eventually(() => inputsOnScreen(page)).toEqual(["9 + 1"]);

  await press(page, "w");
  await eventually(() => cellAt(page, 0, 0).locator("del").allInnerTexts()).toEqual(["10"]);
  expect(await cellAt(page, 0, 1).locator("ins").allInnerTexts()).toEqual(["zero"]);
  await page.getByRole("button", { name: "What changed" }).click();
  await page.reload();
  const prompt = page.getByRole("figure", { name: "Instructions" });
  await eventually(() => prompt.locator("del, ins").allInnerTexts()).toEqual(["quick", "careful"]);
  expect(await page.getByRole("dialog").innerText()).toMatch(/8 added[\s\S]*number\s+12\s+33%\s+92%/);
  await expectAccessible(page);
  await press(page, "Escape");
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await page.getByRole("menuitem", { name: "Swap base and new" }).click();
  await page.getByRole("heading", { name: "tutor v1 against v2: worse" }).waitFor();
  await filterNamed(page, "Regressed 8").waitFor();

  await page.getByRole("link", { name: "Trends" }).click();
  const chart = page.getByRole("region", { name: "Pass rate" });
  await chart.getByRole("link", { name: /^v2: 55% .*Dataset v2: 8 added/ }).waitFor();
  await filterNamed(page, "Common cases 12").click();
  await filterNamed(page, "Broken 1").click();
  await page.reload();
  await eventually(() => page.getByRole("row").allInnerTexts()).toEqual([
    expect.stringMatching(/v1\s+v2/),
    expect.stringMatching(/9 \+ 1\s+Broke in v2/),
  ]);
  await expectAccessible(page);
  await page.getByRole("link", { name: "v2, run 2: failed" }).click();
  await page.getByRole("dialog").getByText("It is zero.").first().waitFor();
  await page.goBack();
  await chart.getByRole("link", { name: /^v2: 92%/ }).click();
  await page.getByRole("heading", { name: verdict }).waitFor();
}, 180_000);

test("repeats are grouped by answer, with flaky cases, pass^k and an unmeasured judge marked", async () => {
  let calls = 0;
  const model = await startModelServer(({ body, prompt }) => {
    if (body.model === "judge-model") return JSON.stringify({ reason: "It is polite.", verdict: "pass" });
    return prompt === "0 + 1" ? "It is 1." : `It is ${++calls === 2 ? 7 : 2}.`;
  });
  const suite = {
    ...tutorSuite("careful", 2),
    checks: [{ number: "{{ expected }}" }, { name: "polite", judge: "Is polite." }],
    judge: { model: "judge-model" },
  };
  const { page } = await openGrid(suite, { env: model.env, args: ["--repeats", "3"] });

  expect(await cellAt(page, 0, 0).getByRole("article").count()).toBe(1);
  await filterNamed(page, "Flaky 1").click();
  await eventually(() => cellAt(page, 0, 0).innerText()).toMatch(
    /2 of 3 passed[\s\S]*It is 2\.[\s\S]*It is 7\./,
  );
  await page.getByRole("link", { name: "not measured" }).waitFor();
  await page.getByRole("button", { name: /^83%/ }).click();
  await eventually(() => page.getByRole("dialog").innerText()).toMatch(
    /pass\^3\s+50%[\s\S]*polite\s+not measured\s+100%/i,
  );
}, 180_000);
