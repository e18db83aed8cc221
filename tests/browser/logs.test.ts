import { expect, test } from "vitest";
import { serveLogs } from "../logs/support.ts";
import { eventually, expectAccessible, openPage } from "../support/browser.ts";

const at = (ms) => new Date(Date.UTC(2026, 2, 1) + ms).toISOString();
const log = (input, plan, value) => ({
  input,
  output: "Done.",
  metadata: { plan },
  scores: [{ name: "helpful", value }],
});

const CHAT = {
  ...log(
    [
      { role: "user", content: "Hello" },
      { role: "assistant", content: "How can I help?" },
      { role: "user", content: "A refund, <b>now</b>" },
    ],
    "pro",
    0,
  ),
  id: "chat/1",
  steps: [
    { kind: "tool", name: "look_up", parentId: "2", startedAt: at(200), latencyMs: 100 },
    { kind: "model", name: "planner", id: "2", parentId: "1", startedAt: at(100), latencyMs: 400 },
    { kind: "other", name: "agent", id: "1", startedAt: at(0), latencyMs: 800 },
    { kind: "other", name: "own_parent", id: "3", parentId: "3", startedAt: at(700), latencyMs: 50 },
  ],
};

test("logs are filtered, grouped, saved as a view, followed and opened", async () => {
  const { url, api, send } = await serveLogs();
  await send([CHAT, log("Where is my parcel?", "pro", 1), log("Refund the kettle", "free", 0.25)]);
  const review = { logId: CHAT.id, verdict: "up", comment: "Prompt enough", reviewer: "Ada" };
  await api.post("/api/projects/shop/reviews", { reviews: [review] });
  const page = await openPage(`${url}/projects/shop/logs`, { expectedErrors: /status of 400/ });
  const inputs = () => page.getByRole("table", { name: "Logs" }).getByRole("link").allTextContents();
  const choose = async (menu, item) => {
    await page.getByRole("button", { name: menu }).click();
    await page.getByRole("menu").getByText(item, { exact: true }).click();
  };
  const filter = page.getByRole("textbox", { name: "Filter" });

  await page.getByRole("button", { name: "helpful" }).click();
  await eventually(inputs).toEqual(["A refund, <b>now</b>", "Refund the kettle", "Where is my parcel?"]);
  expect(await page.getByRole("row").nth(1).getByRole("cell").allTextContents()).toEqual([
    expect.any(String),
    "A refund, <b>now</b>",
    "Done.",
    "0",
    "pro",
  ]);

  await choose("Group", "plan");
  const groups = page.getByRole("table", { name: "Groups" });
  await eventually(() => groups.getByRole("cell").allInnerTexts()).toEqual([
    "pro",
    "2",
    "0",
    "0.50",
    "free",
    "1",
    "0",
    "0.25",
  ]);
  await groups.getByRole("link", { name: "free" }).click();
  await eventually(inputs).toEqual(["Refund the kettle"]);

  await filter.fill("helpfull < 0.5");
  await filter.press("Enter");
  await page.getByRole("alert").getByText('Did you mean "helpful"?').waitFor();
  await filter.fill('score < 0.5 and "refund" in input');
  await filter.press("Enter");
  await page.getByText("2 logs match.").waitFor();
  await choose("Views", "Save this view…");
  await page.getByLabel("Name").fill("Bad refunds");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await choose("Bad refunds", "All logs");
  await page.getByText("3 logs.").waitFor();
  await choose("Views", "Bad refunds");

  await page.getByRole("button", { name: "Follow" }).click();
  await eventually(inputs).toEqual(["Refund the kettle", "A refund, <b>now</b>"]);
  await send([log("A late refund", "pro", 0.1), log("A good refund", "pro", 0.9)]);
  await eventually(inputs).toEqual(["A late refund", "Refund the kettle", "A refund, <b>now</b>"]);

  await page.getByRole("searchbox").fill("now");
  await eventually(inputs).toHaveLength(1);
  await page.getByRole("searchbox").press("Enter");
  await page.keyboard.press("j");
  await page.waitForURL(/log=chat%2F1/);
  await page.reload();
  await page.getByRole("region", { name: "Conversation" }).getByText("How can I help?").waitFor();
  const steps = page.getByRole("region", { name: "Steps" });
  expect(await steps.locator("summary").allTextContents()).toEqual([
    "agent800 ms",
    "planner400 ms",
    "look_up100 ms",
    "own_parent50 ms",
  ]);
  const lookUp = steps.getByRole("listitem").nth(2);
  for (const label of ["Level 3", "Began at 200 ms"]) expect(await lookUp.getByLabel(label).count()).toBe(1);
  const reveal = page.getByRole("button", { name: /Show verdicts/ });
  await reveal.waitFor();
  expect(await page.getByText(review.comment).count()).toBe(0);
  await reveal.click();
  await page.getByText(review.comment).waitFor();
  await eventually(inputs).toHaveLength(1);
  await expectAccessible(page);
});

test("a slow filter says that it is working, and can be cancelled and tried again", async () => {
  const { url, send } = await serveLogs();
  await send([log("Where is my parcel?", "pro", 1), log("Refund the kettle", "free", 0.25)]);
  const page = await openPage(`${url}/projects/shop/logs`);
  await page.getByText("2 logs.").waitFor();
  await page.route(/\/logs\?.*filter=/, () => {}, { times: 1 });

  await page.getByRole("textbox", { name: "Filter" }).fill('"kettle" in input');
  await page.keyboard.press("Enter");
  await page.getByRole("status").getByText("Reading through the logs…").waitFor();
  const hungUp = page.waitForEvent("requestfailed", (request) => request.url().includes("filter="));
  await page.getByRole("button", { name: "Cancel" }).click();
  await hungUp;
  await page.getByRole("heading", { name: "Cancelled" }).waitFor();
  expect(await page.getByRole("table").count()).toBe(0);

  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByText("1 log matches.").waitFor();
});
