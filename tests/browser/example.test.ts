import { expect, test } from "vitest";
import { expectAccessible, openPage } from "../support/browser.ts";
import { createWorkspace } from "../support/workspace.ts";

test("the example opens on all three journeys, says what is sample data, and can be removed", async () => {
  const workspace = await createWorkspace();
  const { url, api } = await workspace.serve({ args: ["--example"] });
  const page = await openPage(url);

  await page.getByText(/tutor v3 against v2/).waitFor();
  await page.getByText(/answers await review/).waitFor();
  await page.getByRole("link", { name: /7 reported/ }).click();
  await page.getByText("sample-user-4").waitFor();
  const notice = page.getByRole("complementary", { name: "Example project" });
  expect(await notice.innerText()).toContain("feedback are sample data");
  await expectAccessible(page);

  await notice.getByRole("button", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Remove example" }).click();
  await page.getByText("thumbwheel init").waitFor();
  expect((await api.get("/api/projects")).items).toEqual([]);
});
