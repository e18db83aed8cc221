import { expect, test } from "vitest";
import { eventually, expectAccessible, openPage } from "../support/browser.ts";
import { createWorkspace } from "../support/workspace.ts";
import { flagChats } from "../themes/support.ts";

test("a theme of the inbox is opened and promoted, and one of a run is tagged", async () => {
  const cases = ["Greet Ann", "Greet Bob", "Thank Cy warmly", "Thank Di warmly"].map((input) => ({
    input,
    said: "Yo",
  }));
  const suite = {
    project: "shop",
    name: "basics",
    cases,
    apps: [{ recorded: "said" }],
    checks: [{ contains: "dear" }],
  };
  const workspace = await createWorkspace({ files: { "basics.eval.yaml": suite } });
  const { json } = await workspace.run(["run", "basics.eval.yaml", "--json"]);
  const { url, api } = await workspace.serve();
  const refunds = ["Where is my refund?", "The refund is late", "No refund came"];
  const P = await flagChats(api, "shop", [...refunds, "I forgot my password", "New password, please"]);

  const page = await openPage(`${url}/projects/shop/inbox?show=themes`);
  await page.getByText("2 themes in 5 chats. 2 have no case yet.").waitFor();
  await expectAccessible(page);
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await page.waitForURL(/theme=/);
  await page.reload();
  const reports = page.getByRole("list", { name: "Reports" }).getByRole("listitem");
  await eventually(() => reports.count()).toBe(3);
  await page.keyboard.press("d");
  await page.getByText("2 chats", { exact: true }).waitFor();
  await page.getByRole("button", { name: "Promote a sample of Refund" }).click();
  await page.getByRole("button", { name: "Add 2 cases" }).click();
  await page.getByText("This theme is triaged").waitFor();
  await page.getByRole("link", { name: "2 promoted cases" }).waitFor();

  await page.goto(`${url}/projects/shop/grid?runs=${json.runs[0].id}`);
  await page.getByRole("link", { name: /into themes/ }).click();
  await page.getByRole("button", { name: "Tag the cases of Greet" }).click();
  await page.getByRole("button", { name: "Add the tag" }).click();
  await page.getByText("Tagged 2 cases in basics.").waitFor();
  await expectAccessible(page);
  const { items } = await api.get(`${P}/datasets/basics/cases?tag=greet`);
  expect(items.map(({ input }) => input)).toEqual(["Greet Ann", "Greet Bob"]);
});
