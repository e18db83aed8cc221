import { expect, test } from "vitest";
import { eventually, expectAccessible, openPage } from "../support/browser.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { cellAt, filterNamed, inputsOnScreen, openGrid, press, rowAt, sumsSuite, thumb } from "./grid.ts";

test("filters, search, the runs and the open answer are all in the URL", async () => {
  const { page } = await openGrid(sumsSuite(30));
  const search = page.getByRole("searchbox");
  await eventually(() => page.getByRole("heading", { level: 1 }).innerText()).toBe(
    "new v1 against old v1: better, +30 points (15 to 48). 9 fixed, 0 regressed.",
  );
  const bottom = (await page.getByRole("list", { name: "Keys" }).boundingBox()).y;
  const tenth = await rowAt(page, 9).boundingBox();
  expect(tenth.y + tenth.height, "ten cases are on screen").toBeLessThan(bottom);

  await filterNamed(page, "Failed 10").click();
  await press(page, "/");
  await page.keyboard.type("2");
  const found = ["0 + 1", "12 + 1", "21 + 1", "24 + 1", "27 + 1"];
  await eventually(() => inputsOnScreen(page)).toEqual(found);
  await cellAt(page, 1, 1).getByText("It is 13.").click();
  await page.getByRole("dialog").getByText("12 + 1").waitFor();

  await page.reload();
  await page
    .getByRole("dialog", { name: "new v1 run 2" })
    .getByRole("region", { name: "Answer" })
    .getByText("It is 13.")
    .waitFor();
  await eventually(() => inputsOnScreen(page)).toEqual(found);
  await eventually(() => filterNamed(page, "Failed 5").isChecked()).toBe(true);
  expect(await search.inputValue()).toBe("2");
  await press(page, "Escape");

  await page.getByRole("button", { name: "Remove run 1 from the grid" }).click();
  await eventually(() => inputsOnScreen(page)).toEqual(["0 + 1"]);
  await page.goBack();
  await eventually(() => inputsOnScreen(page)).toEqual(found);

  await search.fill("100%");
  await page.getByRole("heading", { name: "No case matches" }).waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Show all cases" }).click();
  await filterNamed(page, "All 30").waitFor();
  expect(await search.inputValue()).toBe("");
}, 180_000);

test("a long grid loads page by page, and keeps few rows in the document", async () => {
  const grid = await openGrid(sumsSuite(650));
  const { page } = grid;
  const fetched = () =>
    page.evaluate(
      () => performance.getEntriesByType("resource").filter(({ name }) => name.includes("/grid?")).length,
    );
  expect(await fetched()).toBe(1);

  await rowAt(page, 3).hover();
  await eventually(
    async () => {
      await page.mouse.wheel(0, 100_000);
      return (await inputsOnScreen(page)).at(-1);
    },
    { timeout: 90_000 },
  ).toBe("649 + 1");
  // The last case is in the last place, so no row was lost or repeated on the way.
  expect(await rowAt(page, 649).innerText()).toContain("649 + 1");
  expect(await page.getByRole("row").count()).toBeLessThan(40);

  await thumb(cellAt(page, 649, 0), "Approve").click();
  await filterNamed(page, "Approved 1").click();
  await eventually(() => inputsOnScreen(page)).toEqual(["649 + 1"]);
}, 180_000);

test("a run in progress fills in, and can be reviewed as it does", async () => {
  const waiting = new Map();
  const model = await startModelServer(
    ({ prompt }) => new Promise((resolve) => waiting.set(prompt, resolve)),
  );
  const suite = { ...sumsSuite(3), apps: [{ name: "tutor", model: "small-model" }] };
  const workspace = await createWorkspace({ files: { "suite.eval.yaml": suite }, env: model.env });
  const page = await openPage((await workspace.serve()).url);
  const heading = () => page.getByRole("heading", { level: 1 }).innerText();
  await page.getByRole("heading", { name: "No runs yet" }).waitFor();
  await expectAccessible(page);

  workspace.spawn(["run", "suite.eval.yaml"]);
  await page.getByRole("link", { name: "Open the answers" }).click();
  await eventually(() => page.getByRole("cell").allInnerTexts()).toEqual([
    "Waiting…",
    "Waiting…",
    "Waiting…",
  ]);
  await eventually(() => waiting.size).toBe(3);

  waiting.get("1 + 1")("It is 2.");
  await thumb(cellAt(page, 1, 0), "Approve").click();
  await eventually(heading).toBe("Running: 1 of 3 answers so far.");
  await expectAccessible(page);

  waiting.get("0 + 1")("It is 1.");
  waiting.get("2 + 1")("It is 5.");
  await eventually(heading).toBe("tutor v1 passed 2 of 3 cases (67%).");
  await eventually(() => cellAt(page, 2, 0).innerText()).toContain("found 5, expected 3");
  expect(await thumb(cellAt(page, 1, 0), "Approve").getAttribute("aria-pressed")).toBe("true");
}, 180_000);
