import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { read } from "../case-files/support.ts";
import { eventually, expectAccessible } from "../support/browser.ts";
import { openDataset } from "./datasets.ts";

test("cases are paged, searched and changed in bulk", async () => {
  const cases = Array.from({ length: 130 }, (_, id) => ({
    input: `Question ${id}`,
    expected: `=${id}`,
    columns: { city: id === 125 ? "東京" : "Bern" },
  }));
  const { page, button, field, inputs, sees, choose, faq } = await openDataset(cases);
  const count = () => page.locator("tbody tr").count();

  await sees("100 of 130 cases");
  await field("Select Question 1").check();
  await field("Select Question 3").click({ modifiers: ["Shift"] });
  await button("Add tags").click();
  await field("Tags").fill("easy");
  await page.keyboard.press("Enter");
  await sees("Tagged 3 cases.");
  await button("Show more").click();
  await eventually(count).toBe(130);
  await field("Search cases").fill("東京");
  await eventually(inputs).toEqual(["Question 125"]);
  await field("Search cases").fill("bern");
  await sees("100 of 129 cases");
  await field("Select the cases shown").check();
  await button("Select all 129").click();
  await button("Archive").click();
  await sees("No case matches");
  expect(await faq.inputs()).toEqual(["Question 125"]);

  await choose("Show: Current", "Archived");
  await choose("Actions for Question 2", "Restore");
  await sees("Restored 1 case.");
  await choose("Show: Archived", "Current");
  await choose("Tag: Any tag", "easy");
  await page.reload();
  await eventually(inputs).toEqual(["Question 2"]);
  await field("Select Question 2").check();
  await expectAccessible(page);
});

test("any two versions are compared, and an old one is exported and restored", async () => {
  const cases = ["a", "b", "c"].map((input) => ({ input, expected: `=${input}` }));
  const { page, button, field, sees, choose, faq } = await openDataset(cases);
  await faq.edit("a", { checks: [{ judge: "Is kind." }] });
  await faq.edit("a", { checks: [{ judge: "Is brief." }] });
  await faq.archive("b");
  await page.reload();

  await page.getByRole("radio", { name: "Versions" }).click();
  await sees("From v3 to v4: 1 removed");
  await page.getByRole("link", { name: /v3\s*Edited "a"\s*Ada/ }).click();
  await sees("From v2 to v3: 1 changed");
  expect(await page.locator("del, ins").allInnerTexts()).toEqual(["kind", "brief"]);
  await expectAccessible(page);
  await field("From").selectOption("v4");
  await sees("From v4 to v3");
  await field("To").selectOption("v2");
  await sees("From v4 to v2: 1 added, 1 changed");
  for (const [format, name] of [
    ["Excel", "xlsx"],
    ["CSV", "csv"],
    ["JSON Lines", "jsonl"],
  ]) {
    const [download] = await Promise.all([page.waitForEvent("download"), choose("Export", format)]);
    expect(download.suggestedFilename()).toBe(`faq & more-v2.${name}`);
    expect((await read(`cases.${name}`, readFileSync(await download.path()))).cases).toMatchObject(cases);
  }
  await button("Restore v2").click();
  await sees("the cases of v2: 1 added, 1 changed");
  await button("Restore").click();
  await sees("3 cases at v5");
  expect(await faq.cases()).toEqual(await faq.cases("version=2"));
});

test("datasets are made, renamed and archived, and say when their file is behind", async () => {
  const files = {
    "sums.yaml": { cases: "sums.csv", apps: [{ recorded: "id" }] },
    "sums.csv": "input\n1 + 1\n",
  };
  const { page, button, field, inputs, sees, choose, ok, dataset, url } = await openDataset(
    [{ input: "a" }],
    { files, expectedErrors: /status of 40[49]/ },
  );
  const tab = page.getByRole("link", { name: "Datasets", exact: true });
  const names = () => page.getByRole("list", { name: "Datasets" }).locator("strong").allInnerTexts();
  await ok("run", "sums.yaml");
  await dataset("sums").add({ input: "2 + 2" });

  await tab.click();
  await button("New dataset").click();
  await field("Name").fill("sums");
  await button("Create").click();
  await sees("exists already");
  await field("Name").fill("50% #1");
  await button("Create").click();
  await sees("No cases yet");
  await choose("Actions for 50% #1", "Rename");
  await field("Name").fill("refunds");
  await button("Rename").click();
  await page.waitForURL("**/datasets/refunds");

  await tab.click();
  await choose("Actions for refunds", "Archive");
  await eventually(names).toEqual(["sums", "faq & more"]);
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Archived" }).click();
  await choose("Actions for refunds", "Unarchive");
  await eventually(names).toHaveLength(3);

  await page.getByRole("link", { name: "sums" }).click();
  await page.getByText("The file is behind on 1 case").click();
  await sees("thumbwheel pull sums.yaml");
  await button("these changes").click();
  await eventually(inputs).toEqual(["2 + 2"]);
  await page.goto(`${url}/projects/default/datasets/summs`);
  await sees("Dataset not found");
});
