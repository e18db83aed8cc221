import { expect, test } from "vitest";
import { parse } from "yaml";
import { toneWorkspace } from "../calibration/support.ts";
import { eventually, expectAccessible, openPage, PHONE } from "../support/browser.ts";

test("a judge is read against its reviews, edited, re-scored and compared with what it was", async () => {
  const { url, first, model } = await toneWorkspace();
  const page = await openPage(`${url}/projects/default/calibration?run=${first.id}&check=tone`, {
    expectedErrors: /status of 400/,
  });
  const region = (name) => page.getByRole("region", { name, exact: true });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const answers = (name) => region(name).getByRole("listitem");

  await page.getByText("This judge agrees poorly with reviewers.").waitFor();
  expect(await region("Agreement").innerText()).toMatch(
    /TPR\s+100% \(84–100\).*TNR\s+40% \(22–61\).*kappa\s+0.40/s,
  );
  expect(await page.getByRole("note").innerText()).toContain(
    "12 of these 40 reviews were not drawn at random",
  );
  expect(await page.getByRole("link", { name: "Review a random sample" }).getAttribute("href")).toBe(
    `/projects/default/review?mode=audit&runs=${first.id}`,
  );
  await eventually(() => answers("Disagreements").count()).toBe(12);
  expect(await answers("Disagreements").first().innerText()).toMatch(/curt 0.*So it seems.*Too curt/s);
  await expectAccessible(page);

  await button("8 rightly failed").click();
  await button("count only the 28 drawn at random").click();
  await page.reload();
  await region("Against 28 reviews").waitFor();
  await eventually(() => answers("Rightly failed").count()).toBe(8);
  await button("Count all reviews").click();
  await button("Show all disagreements").click();

  await eventually(() => answers("Disagreements").count()).toBe(12);
  expect(await button("Re-score 50 answers").isDisabled()).toBe(true);
  await answers("Disagreements").first().getByRole("button", { name: "Example" }).click();
  await page.getByLabel("Wording").fill("Never {{ curt }}.");
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await button("Keep editing").click();
  await button("Re-score 50 answers").click();
  expect(await page.getByRole("alert").innerText()).toContain('no case has "curt"');

  // The judge holds back the unreviewed answers, which come last, so that the screen is seen while it waits.
  const { handler } = model;
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  model.handler = (request) =>
    Promise.resolve(request.prompt.includes("fresh") && held).then(() => handler(request));
  await page.getByLabel("Wording").fill("Is polite, and never curt.");
  await page.keyboard.press("Control+Enter");
  await page.getByText("Re-scoring: 40 of 50 answers").waitFor();
  await region("Against 39 reviews").waitFor();
  expect(await region("Before and after").count()).toBe(0);
  release();

  await page.getByText("11 fixed and 0 regressed, on 39 reviews that neither version has seen.").waitFor();
  expect(await region("Before and after").innerText()).toMatch(
    /agrees better.*Before, v1.*42%.*After, v2.*100%/s,
  );
  await page.getByText("None. It agrees with every review.").waitFor();
  expect(parse(await region("Judge").locator("pre").innerText())).toEqual([
    {
      name: "tone",
      judge: "Is polite, and never curt.",
      examples: [{ input: "Question 0", output: "curt 0", verdict: "fail", reason: "Too curt." }],
    },
  ]);
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  expect(await page.evaluate(() => document.querySelector("main").scrollWidth)).toBe(PHONE.width);

  await page.getByRole("link", { name: "Runs", exact: true }).click();
  expect(await page.getByRole("listitem", { name: "Run 2" }).innerText()).toMatch(
    /Re-scored.*Re-scoring of run 1/s,
  );
});
