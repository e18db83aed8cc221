import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { eventually, expectAccessible, openPage } from "../support/browser.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";

const SHOP_API = JSON.stringify({
  openapi: "3.0.0",
  info: { title: "Shop", version: "1" },
  paths: {
    "/orders": {
      get: { operationId: "listOrders", summary: "List orders", responses: {} },
      post: { operationId: "placeOrder", summary: "Place an order", responses: {} },
    },
  },
});

function reply({ messages, body }) {
  if (!messages) return { body: { data: [{ id: "tiny" }] } };
  const all = JSON.stringify(messages);
  if (all.includes("verdict")) {
    const verdict = all.includes("Within 30 days, matey.") ? "pass" : "fail";
    return JSON.stringify({ reason: "As read.", verdict });
  }
  const text = !all.includes("30 days")
    ? "No idea."
    : `Within 30 days${all.includes("pirate") ? ", matey" : ""}.`;
  if (!body.stream) return text;
  const events = text.split(/(?= )/).map((content) => ({ choices: [{ index: 0, delta: { content } }] }));
  return { events: [...events, { choices: [{ index: 0, delta: {}, finish_reason: "stop" }] }] };
}

test("a newcomer goes from an empty editor to a release, and to a file that thumbwheel run runs", {
  timeout: 120_000,
}, async () => {
  const model = await startModelServer(reply);
  const origin = new URL(model.url).origin;
  const workspace = await createWorkspace({
    env: model.env,
    files: { "thumbwheel.yaml": { hosts: [origin] } },
  });
  const { url, api } = await workspace.serve();
  const page = await openPage(url, { expectedErrors: /status of 40[09]/ });
  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  const field = (name) => page.getByLabel(name, { exact: true });
  const show = (name) => page.getByRole("radio", { name: new RegExp(`^${name}`) }).click();
  const sees = (text) => page.getByText(text).first().waitFor();
  const answers = () => page.getByRole("article").allInnerTexts();
  async function ask(question) {
    await field("Message").fill(question);
    await page.keyboard.press("Enter");
    await button("Ask again").waitFor();
  }

  await page.getByRole("link", { name: "Or make an app in the browser" }).click();
  await button("New app").click();
  await field("Name").fill("shop #1");
  await button("Create").click();
  await button("Save version").click();
  await sees("Choose a model first");
  await button("Use tiny").click();
  await page.getByText("Choose a model first").waitFor({ state: "detached" });
  await field("Instructions").fill("You work in a bike shop.");
  await show("Knowledge");
  await page.locator("input[type=file]").setInputFiles({
    name: "returns.md",
    mimeType: "",
    buffer: Buffer.from("You can return a bike within 30 days."),
  });
  await sees("returns.md");
  await ask("When can I return a bike?");
  await field("Message").fill("Half a thou");

  await page.reload();
  await sees("returns.md");
  expect(await answers()).toEqual([expect.stringContaining("Within 30 days.")]);
  expect(await field("Message").inputValue()).toBe("Half a thou");
  await button("2 steps").click();
  await page.getByRole("dialog").getByText("Documents").waitFor();
  await page.keyboard.press("Escape");
  await button("Save as a case").click();
  await field("Expected behaviour").fill("Sound like a sailor.");
  await button("Add the case").click();
  await sees("Added to the cases.");
  await button("Save version").click();
  await sees("Saved as v1");

  const cases = `/api/projects/default/datasets/${encodeURIComponent("shop #1")}/cases`;
  await show("Cases");
  await page.getByRole("list", { name: "Cases" }).getByText("When can I return").click();
  await field("Expected behaviour").fill("Sound like an old sailor.");
  await api.request("PATCH", cases, { action: "tag", tags: ["returns"], filter: {}, author: "Ada" });
  await button("Save").click();
  await sees("Save again to keep both your changes and theirs.");
  await button("Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect((await api.get(cases)).items).toMatchObject([{ tags: ["returns"] }]);

  await show("Instructions");
  await field("Instructions").fill("You work in a bike shop. Talk like a pirate.");
  await button("Compare").click();
  await sees("Draft beside v1");
  await ask("Can I return a bike?");
  expect(await answers()).toEqual([
    expect.stringContaining("days, matey."),
    expect.stringContaining("30 days."),
  ]);
  await expectAccessible(page);

  model.handler = () => ({ delay: 60_000 });
  await button("Run cases").click();
  await button("Run").click();
  await sees("Running the cases: 0 of 1 answered");
  await page
    .getByRole("region", { name: "Run", exact: true })
    .getByRole("button", { name: "Cancel" })
    .click();
  await sees("Cancelled.");
  model.handler = reply;
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await button("Run again").click();
  await sees("Within 30 days, matey.");
  await page.getByRole("link", { name: "Apps" }).click();
  await page.getByRole("link", { name: /shop #1/ }).click();
  await button("Run cases").click();
  await page.getByRole("dialog").getByLabel("Compare with").selectOption("v1");
  await button("Run").click();
  await page.waitForURL(/\/grid\?runs=\w+,\w+$/);
  await field("Message").waitFor({ state: "detached" });
  await sees("Within 30 days, matey.");

  await page.getByRole("link", { name: "Apps" }).click();
  await page.getByRole("link", { name: /shop #1/ }).click();
  await show("Versions");
  await eventually(() =>
    page.getByRole("figure", { name: "Instructions" }).locator("ins").allInnerTexts(),
  ).toEqual([" Talk like a pirate."]);
  await sees("1 of 1 answer passed");
  await page.getByRole("link", { name: /^v1/ }).click();
  await sees("Knowledge › Documents › returns.md › Text");
  await expectAccessible(page);
  await show("Release");
  for (const version of ["1", "2"]) {
    await button("Release a version").click();
    await field("Version").selectOption(version);
    await button(`Release v${version}`).click();
  }
  await button("Roll back to v1").click();
  await sees("Rolled back to v1");
  await sees("shop #1@production");
  await expectAccessible(page);

  await show("Editor");
  async function exported() {
    const [download] = await Promise.all([page.waitForEvent("download"), button("Export").click()]);
    return readFile(await download.path(), "utf8");
  }
  const file = await exported();
  const elsewhere = await createWorkspace({ env: model.env, files: { "shop.eval.yaml": file } });
  const { status, json } = await elsewhere.run(["run", "shop.eval.yaml", "--json"]);
  expect(json.runs).toMatchObject([{ app: "shop #1", total: 1, passed: 1 }]);
  expect(status).toBe(0);

  await show("APIs");
  await button("Add an API").click();
  await field("The document, or its address").fill(SHOP_API);
  await button("Add").click();
  await field("Address").fill(origin);
  await page.getByRole("checkbox", { name: /Place an order/ }).check();
  await field("Once released: Place an order").selectOption("writes");
  expect(parse(await exported()).apps[0].apis).toEqual([
    {
      name: "Shop",
      url: origin,
      operations: ["listOrders", "placeOrder"],
      writes: ["placeOrder"],
      schema: SHOP_API,
    },
  ]);

  model.handler = ({ messages }) =>
    messages.at(-1).content === "Order a bell" ? { toolCalls: [{ name: "placeOrder" }] } : "Ordered.";
  await ask("Order a bell");
  await sees("only pretends to send placeOrder");

  await show("Knowledge");
  await button("Add a website").click();
  expect(await field("Of each page, keep").inputValue()).toBe("main");
  await button("Save version").click();
  await sees("in “Website”: fill in its address, or remove it.");
});
