import { expect, test } from "vitest";
import { eventually, expectAccessible, PHONE } from "../support/browser.ts";
import { cellAt, filterNamed, isInSight, openGrid, press, sumsSuite, thumb } from "./grid.ts";

/** The first rows' verdicts as the server has them, such as `down: Too low` or `up, carried`. */
async function stored({ api, runs }, limit) {
  const { items } = await api.get(`/api/projects/maths/grid?runs=${runs.map(({ id }) => id)}&limit=${limit}`);
  return items.map(({ cells }) =>
    cells.map(({ results: [{ review }] }) => {
      if (!review) return null;
      const { comment } = review.reviews[0];
      return `${review.verdict}${review.carried ? ", carried" : ""}${comment ? `: ${comment}` : ""}`;
    }),
  );
}

test("a reviewer works by keyboard: thumbs, a comment, undo and the list of keys", async () => {
  const grid = await openGrid(sumsSuite(30));
  const { page } = grid;

  // Nothing waits between keys, and the comment holds the letters that are shortcuts.
  await press(page, "j", "d", "j", "u", "j", "l", "c");
  await page.keyboard.type("just dull, zero clarity?");
  await press(page, "Enter", "j", "u");
  const comment = "just dull, zero clarity?";
  const given = [
    ["down", null],
    ["up", "up, carried"],
    [`down, carried: ${comment}`, `down: ${comment}`],
    [null, "up"],
  ];
  await eventually(() => stored(grid, 4)).toEqual(given);
  expect(await cellAt(page, 1, 1).innerText()).toContain("approved in run 1");
  expect(await cellAt(page, 2, 1).innerText()).toContain(comment);
  await filterNamed(page, "Rejected 2").waitFor();
  await expectAccessible(page);

  // Undo goes back one verdict at a time, and a verdict that was replaced stands again.
  await press(page, "d");
  await eventually(() => stored(grid, 4)).toEqual(given.with(3, [null, "down"]));
  await press(page, "z");
  await eventually(() => stored(grid, 4)).toEqual(given);
  await press(page, "z", "z");
  await eventually(() => stored(grid, 4)).toEqual([given[0], given[1], [null, null], [null, null]]);
  expect(await cellAt(page, 2, 1).innerText()).not.toContain(comment);

  // The key of a carried verdict confirms it, and that of one's own takes it back.
  await press(page, "k", "u", "k", "h", "d");
  await eventually(() => stored(grid, 2)).toEqual([
    [null, null],
    ["up", "up"],
  ]);

  // A comment that is closed unsaved is kept for when it is opened again.
  await press(page, "c");
  await page.keyboard.type("half a thought");
  await press(page, "Escape", "c");
  expect(await page.getByLabel("Your comment").inputValue()).toBe("half a thought");
  await expectAccessible(page);

  await press(page, "Escape", "?");
  expect(await page.getByRole("dialog", { name: "Keyboard shortcuts" }).innerText()).toMatch(/Undo\s+Z/);
  await expectAccessible(page);
}, 180_000);

test("on a phone, reviewers can disagree, and a verdict that was not saved says so", async () => {
  const options = { viewport: PHONE, hasTouch: true, isMobile: true, expectedErrors: /ERR_CONNECTION/ };
  const grid = await openGrid(sumsSuite(5), options);
  const { page } = grid;
  const cell = cellAt(page, 0, 0);

  await thumb(cell, "Approve").tap();
  await thumb(cellAt(page, 1, 0), "Approve").tap();
  await thumb(cellAt(page, 2, 0), "Reject").tap();
  await page.getByRole("button", { name: "Reviewing as guest" }).tap();
  await page.getByLabel("Name").fill("second reviewer");
  await page.getByRole("checkbox", { name: /are mine/ }).uncheck();
  await page.getByRole("button", { name: "Save" }).tap();
  await eventually(() => cell.innerText()).toContain("1 verdict hidden");
  expect(await cell.innerText()).not.toContain("approved");

  await thumb(cell, "Comment").tap();
  await page.getByLabel("Your comment").fill("Wrong sign");
  await eventually(() => isInSight(cell.getByText("It is -1."))).toBe(true);
  await page.getByRole("button", { name: "Save" }).tap();
  await eventually(() => stored(grid, 1)).toEqual([["disputed: Wrong sign", null]]);
  await filterNamed(page, "Disputed 1").waitFor();
  expect(await cell.innerText()).toMatch(/disputed\s+second reviewer: Wrong sign/);

  // Someone else's verdict that was carried over is disputed too, and not overruled unseen.
  await thumb(cellAt(page, 1, 1), "Reject").tap();
  await eventually(async () => (await stored(grid, 2))[1]).toEqual(["disputed", "disputed, carried"]);
  await thumb(cellAt(page, 1, 1), "Reject").tap();
  await eventually(async () => (await stored(grid, 2))[1]).toEqual(["up", "up, carried"]);
  await cellAt(page, 2, 0).getByRole("button", { name: "Show verdicts" }).tap();
  await eventually(() => cellAt(page, 2, 0).innerText()).toContain("rejected by guest");

  const { x, width } = await thumb(cellAt(page, 0, 1), "Reject").boundingBox();
  expect(x + width).toBeLessThanOrEqual(PHONE.width);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  await expectAccessible(page);

  // Among the rows, the header gives them its room.
  const scroller = page.getByRole("table").locator("..");
  await scroller.evaluate((rows) => rows.scrollTo(0, 400));
  await eventually(async () => (await scroller.boundingBox()).y).toBeLessThan(PHONE.height / 5);
  await scroller.evaluate((rows) => rows.scrollTo(0, 0));
  await page.getByRole("heading", { level: 1 }).waitFor();

  await grid.stop();
  await thumb(cellAt(page, 0, 1), "Reject").tap();
  await page.getByText("Your review was not saved").waitFor();
  expect(await thumb(cellAt(page, 0, 1), "Reject").getAttribute("aria-pressed")).toBe("false");
}, 180_000);
