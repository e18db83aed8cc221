import { expect, test } from "vitest";
import { eventually, expectAccessible } from "../support/browser.ts";
import { startModelServer } from "../support/model-server.ts";
import { openDataset } from "./datasets.ts";

test("a story of two turns is written, run, duplicated and kept from being discarded", async () => {
  const model = await startModelServer(({ body }) =>
    body.model === "judge" ? '{"reason":"Kind.","verdict":"pass"}' : "A refund.",
  );
  const suite = { cases: { dataset: "faq & more" }, apps: [{ model: "app" }], judge: { model: "judge" } };
  const options = { files: { "s.yaml": suite }, env: model.env, expectedErrors: /status of 400/ };
  const { page, button, field, inputs, sees, closed, choose, faq, run } = await openDataset(
    [{ input: "Hello" }],
    options,
  );
  const turn = (number) => page.getByRole("group", { name: `Turn ${number}` });

  await sees("Hello");
  await page.keyboard.press("n");
  await button("Add the case").click();
  await sees("The case needs an input.");
  await button("Add a setup").click();
  await page.keyboard.type("Bought it today.");
  await field("Input").fill("Money back?");
  await page.getByText("The case needs an input.").waitFor({ state: "detached" });
  await field("The answer should mention").fill("refund");
  await button("Add a follow-up").click();
  await page.keyboard.type("When?");
  await field("The answer must not mention", turn(2)).fill("voucher\nrefund");
  await field("Expected behaviour", turn(2)).fill("Is kind.");
  await field("Expected answer", turn(2)).fill("today");
  await button("Accept another").click();
  await field("Accepted answer 2").fill("now");
  await turn(2).locator("summary").click();
  await field("Other checks", turn(2)).fill('{ "regex": "(" }');
  await field("Tags").fill("refunds, hard");
  await page
    .getByRole("group", { name: "Attachments" })
    .locator("input[type=file]")
    .setInputFiles({ name: "terms.txt", mimeType: "text/plain", buffer: Buffer.from("30 days") });
  await field("Selected: terms.txt").uncheck();
  await button("Add a column").click();
  await field("Name").fill("plan");
  await button("Add column").click();
  await field("plan").fill("free");
  await page.keyboard.press("Control+Enter");
  await sees(/turns\[1\].checks\[2\].regex/);
  await expectAccessible(page);
  await field("Other checks", turn(2)).fill("");
  await page.keyboard.press("Control+Enter");
  await closed();

  expect(await inputs()).toEqual(["Hello", "When?"]);
  const [, story] = await faq.cases();
  expect(story).toMatchObject({
    plan: "free",
    tags: ["refunds", "hard"],
    attachments: [{ name: "terms.txt", selected: false }],
  });
  expect(story.turns).toEqual([
    { input: "Setup: Bought it today.\n\nQuestion: Money back?", checks: [{ contains_all: ["refund"] }] },
    {
      input: "When?",
      expected: ["today", "now"],
      checks: [{ not_contains_any: ["voucher", "refund"] }, { judge: "Is kind." }],
    },
  ]);
  expect((await run(["run", "s.yaml", "--json"])).json.runs).toMatchObject([
    { failed: 1, errors: 0, unscored: 1 },
  ]);

  await choose("Actions for When?", "Duplicate");
  await button("Add the case").click();
  await sees("has this very case already");
  await button("Remove turn 2").click();
  await page.keyboard.press("Escape");
  await button("Keep editing").click();
  await button("Add the case").click();
  await eventually(inputs).toEqual(["Hello", "When?", "Money back?"]);
  await closed();

  await page.keyboard.press("j");
  await field("Input").fill("Not wanted");
  await button("Close").click();
  await button("Discard").click();
  await eventually(() => page.url()).not.toContain("case=");
  expect((await faq.get()).version).toBe(3);
});

test("two people edit one case, and neither's edit is lost", async () => {
  const chat = [{ role: "user", content: "Hi" }];
  const cases = [{ id: "a/1", input: chat, expected: "old", columns: { plan: "free", n: 1 } }];
  const { page, button, field, sees, closed, faq, api } = await openDataset(cases, {
    query: "?case=a%2F1",
    expectedErrors: /status of 409/,
  });

  await field("Message 1").fill("Hi there");
  await field("Expected answer").fill("mine");
  await field("plan").fill("trial");
  await faq.edit("Hi", { expected: "theirs", tags: ["checked"], columns: { plan: "pro", n: 1 } });
  await button("Save").click();
  await sees("Ada changed this case in v2");
  expect(await page.getByRole("listitem", { name: "Expected answer" }).innerText()).toMatch(
    /Mine.*mine.*Theirs.*theirs/s,
  );
  await expectAccessible(page);
  await page.getByRole("listitem", { name: "plan" }).getByText("Use theirs").click();

  await faq.archive("Hi");
  await field("Note").fill("Friendlier");
  await button("Save").click();
  await sees("archived this case in v3");
  await button("Save").click();
  await closed();
  expect(await faq.cases()).toEqual([
    {
      id: "a/1",
      input: [{ role: "user", content: "Hi there" }],
      expected: "mine",
      plan: "pro",
      n: 1,
      tags: ["checked"],
    },
  ]);
  expect((await api.get(`${faq.path}/versions`)).items[0]).toMatchObject({ number: 4, note: "Friendlier" });
});
