import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { HOSTILE, hostileSuite } from "../reports/hostile.ts";
import { expectAccessible, openPage } from "../support/browser.ts";
import { suiteWorkspace } from "../support/suites.ts";

test("the HTML report works from its file alone, and keeps hostile text as text", async () => {
  const apps = [{ name: "old", recorded: "expected" }, ...hostileSuite.apps];
  const workspace = await suiteWorkspace({ ...hostileSuite, apps });
  await workspace.runSuite("--html", "report.html");
  const page = await openPage(pathToFileURL(workspace.path("report.html")).href);
  const rows = page.locator(".grid tbody tr:visible");

  expect(await page.title()).toBe("default / a <b> & *c* · Thumbwheel");
  expect(await page.locator("script, img, a, b, i, u, s").count()).toBe(0);
  expect(await page.locator(".lead").innerText()).toMatch(
    /^"bot" <u> v1 against old v1: inconclusive.*4 regressed/,
  );
  expect(await rows.count()).toBe(7);
  expect(await rows.first().locator("td").last().innerText()).toContain(HOSTILE[0]);

  await page.keyboard.press("Tab");
  await page.getByRole("radio", { name: "All" }).press("ArrowRight");
  expect(await rows.count()).toBe(4);
  await rows.first().locator("summary").last().press("Enter");
  expect(await rows.first().innerText()).toContain("a|b <s>: failed");
  await expectAccessible(page);
});
