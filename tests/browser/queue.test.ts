import { expect, test } from "vitest";
import { eventually, expectAccessible, openPage, PHONE } from "../support/browser.ts";
import { startModelServer } from "../support/model-server.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { filterNamed, isInSight, press, sumsSuite, thumb } from "./grid.ts";

const P = "/api/projects/maths";

async function openQueue(suite, { search = "", env, files, ...options } = {}) {
  const workspace = await suiteWorkspace(suite, { env, files });
  const { runs } = (await workspace.runSuite()).json;
  const server = await workspace.serve();
  const page = await openPage(`${server.url}/projects/maths/review${search}`, options);
  const part = (name) => page.getByRole("region", { name, exact: true });
  return {
    ...server,
    workspace,
    runs,
    page,
    part,
    /** Waits until the case with this input is on screen. */
    shown: (input) => part("Input").getByText(input, { exact: true }).waitFor(),
    counts: () => server.api.get(`${P}/queue/counts`),
  };
}

test("after 50 answers are reviewed by keyboard, a prompt that changes 5 brings back exactly those", async () => {
  const changed = {
    3: "Well, it is 4.",
    11: "Well, it is 12.",
    26: "It is 0.",
    38: "It's 39!",
    49: "It is -1.",
  };
  const model = await startModelServer(({ messages, prompt }) => {
    const n = Number.parseInt(prompt, 10);
    return (messages[0].content === "Be warm." && changed[n]) || `It is ${n + 1}.`;
  });
  const suiteWith = (system_prompt) => ({
    ...sumsSuite(0),
    cases: sumsSuite(50).cases.map(({ input, expected }) => ({ input, expected })),
    apps: [{ name: "tutor", model: "any", system_prompt }],
  });
  const { page, part, shown, counts, workspace, api } = await openQueue(suiteWith("Be brief."), {
    env: model.env,
  });
  await page.getByRole("link", { name: "Review 50" }).waitFor();

  const keysFor = {
    // What is typed holds the letters that are shortcuts.
    0: ["c", ..."dull, uses x", "Enter"],
    1: ["r", ..."Two.", "Enter"],
    2: ["t", ..."Too curt", "Enter"],
    4: ["1"],
    5: ["s"],
    // A slip, taken back.
    6: ["d", "z", "u"],
  };
  for (let n = 0; n < 50; n++) {
    await shown(`${n} + 1`);
    await press(page, ...(keysFor[n] ?? ["u"]));
  }
  await page.getByRole("button", { name: "Go back to it" }).press("Enter");
  await shown("5 + 1");
  await press(page, "u");
  await page.getByText("46 approved, 4 rejected").waitFor();
  expect((await api.get(`${P}/queue/reviewed`)).items.map(({ review }) => review.reviews[0])).toMatchObject([
    { comment: "dull, uses x" },
    { correction: "Two." },
    { tags: ["too curt"] },
    { tags: ["too curt"] },
  ]);

  // The page is left open, and finds the new run by itself.
  workspace.write(SUITE, suiteWith("Be warm."));
  await workspace.runSuite();
  await page.getByText("5 answers to review, 2 regressions first. 45 verdicts carried over").waitFor();
  await page.reload();
  await page.getByRole("link", { name: "Review 5", exact: true }).waitFor();
  await page.getByText("Regressed").waitFor();
  await expectAccessible(page);
  for (const n of [26, 49, 3, 11, 38]) {
    await shown(`${n} + 1`);
    expect(await part("Answer").innerText()).toContain(changed[n]);
    expect(await part("Before").innerText()).toMatch(new RegExp(`approved[^]*It is ${n + 1}\\.`));
    await press(page, "d");
  }
  await page.getByText("All caught up").waitFor();
  await eventually(counts).toMatchObject({ waiting: 0, reviewed: 50, carried: 45, rejected: 9 });

  await thumb(page, "Write a case").last().click();
  await page.getByRole("textbox", { name: "Input" }).fill("7 + 1?");
  await page.getByText("A case in sums has this input already.").waitFor();
  await page.getByRole("textbox", { name: "Input" }).fill("99 + 1");
  await page.getByLabel("Expected answer").fill("100 ");
  // A click beside the dialog neither closes it nor hands the keys to the queue behind.
  await page.mouse.click(5, 500);
  await page.keyboard.press("z");
  expect(await page.getByText("All caught up").count()).toBe(1);
  await expectAccessible(page);
  await thumb(page, "Add the case").click();
  await page.getByText("Added to sums.").waitFor();
  expect((await workspace.runSuite()).json.runs).toMatchObject([{ total: 51 }]);
  await page.reload();
  await shown("99 + 1");
  expect(await part("Expected").innerText()).toContain("100");
  await press(page, "u");

  await page.getByRole("button", { name: "See what went wrong" }).click();
  await page.getByRole("button", { name: /too curt\s*2/ }).click();
  await page.reload();
  await eventually(() => page.getByRole("list", { name: "Answers" }).getByRole("listitem").count()).toBe(2);
  await expectAccessible(page);
}, 240_000);

test("on a phone, a review edits its case, a second reviewer is not swayed, and nothing typed is lost", async () => {
  const suite = { ...sumsSuite(3), apps: [{ recorded: "new" }] };
  suite.cases[0].attachments = ["hint.txt"];
  const options = { viewport: PHONE, hasTouch: true, isMobile: true, expectedErrors: /ERR_FAILED/ };
  const { page, part, shown, counts, api, url } = await openQueue(suite, {
    files: { "hint.txt": "Count on from zero" },
    ...options,
  });
  const cases = async () => {
    const { items } = await api.get(`${P}/datasets/sums/cases`);
    return Promise.all(items.map(async ({ id }) => (await api.get(`${P}/datasets/sums/case?id=${id}`)).case));
  };

  await page.getByText("Count on from zero").waitFor();
  const { x, y, width, height } = await thumb(page, "Approve").boundingBox();
  expect([x + width <= PHONE.width, y + height <= PHONE.height]).toEqual([true, true]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  // What a phone's keyboard leaves of the screen.
  await page.setViewportSize({ ...PHONE, height: 500 });
  await thumb(page, "Comment").tap();
  await page.getByLabel("Comment").fill("Wrong sign");
  expect(await isInSight(part("Answer").getByText("It is -2."))).toBe(true);
  await page.setViewportSize(PHONE);
  await page.getByLabel("Test later answers").check();
  await page.getByText("The suite has to name one").waitFor();
  await expectAccessible(page);

  await page.route("**/reviews", (route) => route.abort());
  await thumb(page, "Reject").tap();
  await page.getByText("Your review was not saved").waitFor();
  await page.unroute("**/reviews");

  await shown("1 + 1");
  await thumb(page, "Approve and set as expected").tap();
  await eventually(cases).toMatchObject([{}, { expected: "It is 2." }, {}]);
  await thumb(page, "Undo").tap();
  await eventually(cases).toMatchObject([{}, { expected: "2" }, {}]);
  await thumb(page, "Approve").tap();

  await page.getByText("Goes with your verdict: Wrong sign").waitFor();
  await thumb(page, "Reject").tap();
  await eventually(cases).toMatchObject([
    { checks: [{ judge: expect.stringContaining("Wrong sign") }] },
    {},
    {},
  ]);

  const writing = await thumb(page, "Write a case").first().boundingBox();
  expect(writing.x + writing.width).toBeLessThanOrEqual(PHONE.width);
  // No model could judge a behaviour here, so it would be an error in every later run.
  await thumb(page, "Write a case").first().tap();
  await page.getByLabel("The answer should mention").waitFor();
  expect(await page.getByLabel("Expected behaviour").count()).toBe(0);
  await thumb(page, "Cancel").tap();

  // Another browser is another reviewer, though neither has given a name.
  const other = await openPage(`${url}/projects/maths/review?mode=failures`);
  await other.getByRole("link", { name: "give your own verdict on 2 answers" }).waitFor();
  await other.close();

  // A guest who gives a name keeps their verdicts. The next name is someone else's.
  await page.getByRole("button", { name: "Reviewing as guest" }).tap();
  await page.getByLabel("Name").fill("first reviewer");
  await thumb(page, "Save").tap();
  await page.getByRole("button", { name: "Reviewing as first" }).tap();
  await page.getByLabel("Name").fill("second reviewer");
  await thumb(page, "Save").tap();
  await filterNamed(page, "Second opinion 2").tap();
  await shown("0 + 1");
  expect(await page.getByRole("main").innerText()).not.toMatch(/Wrong sign|rejected|first reviewer|Checks/);
  await thumb(page, "Approve").tap();
  await page.getByText("first reviewer rejected it: Wrong sign").waitFor();

  await filterNamed(page, "Disagreements 1").tap();
  const row = page.getByRole("list", { name: "Answers" });
  expect(await row.innerText()).toMatch(
    /second reviewer approved[\s\S]*first reviewer rejected[\s\S]*Wrong sign/,
  );
  await expectAccessible(page);
  await thumb(row, "Reject").tap();
  await page.getByText("No disagreements").waitFor();
  expect(await counts()).toMatchObject({ waiting: 1, rejected: 1, disputed: 0 });
}, 240_000);

test("a blind comparison ends in a win rate, and an audit in an approval rate", async () => {
  const { page, part, workspace } = await openQueue(sumsSuite(21), { search: "?mode=ab" });
  await thumb(page, "Start comparing").click();

  // Only the old app answers -1.
  for (let left = 7; left > 0; left--) {
    await page.getByText(new RegExp(`^${left} pairs? to choose between`)).waitFor();
    const isOldLeft = (await part("Answer A").innerText()).includes("-1");
    expect(await page.getByRole("main").innerText()).not.toMatch(/\b(old|new)\b/);
    if (left === 7) await expectAccessible(page);
    await press(page, left === 1 ? "t" : isOldLeft ? "ArrowRight" : "a");
  }
  expect(await part("Result").innerText()).toMatch(
    /new v1 is better than old v1\s+new v1 won 100% \(61–100\) of the 6 pairs/,
  );
  expect(await part("Result").getByRole("link").getAttribute("href")).toMatch(/grid\?runs=\w+,\w+$/);
  await expectAccessible(page);

  await filterNamed(page, "Audit").click();
  for (let done = 0; done < 5; done++) {
    await page.getByText(done > 0 ? `${done} done` : "A random sample").waitFor();
    await part("Answer").waitFor();
    expect(await part("Checks").count()).toBe(0);
    await press(page, "u");
  }
  await page.getByText("100% approved (57–100), from 5 answers drawn at random").waitFor();
  expect(await workspace.query("select distinct picked from reviews")).toEqual([{ picked: "audit" }]);
}, 240_000);
