import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT } from "../../scripts/tools.js";
import { inboxWorkspace, P } from "../inbox/support.ts";
import { apiAt } from "../support/api.ts";
import { eventually, expectAccessible, openPage, PHONE } from "../support/browser.ts";
import { startMathsChat } from "../support/maths-chat.ts";
import { startModelServer } from "../support/model-server.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";

const example = (name) => readFileSync(join(ROOT, "datasets", "maths-assistant", name), "utf8");

test("a thumbs-down in the chat becomes a case, is fixed and released, and the trend shows it", {
  timeout: 120_000,
}, async () => {
  const HINT = "Mind the minus sign.";
  const model = await startModelServer(({ messages }) =>
    messages?.[0].content.includes(HINT) ? "It is -64." : "It is 64.",
  );
  const suite = parse(example("suite.eval.yaml"));
  const tutor = suite.apps.at(-1);
  const files = { "cases.csv": example("cases.csv") };
  const workspace = await suiteWorkspace({ ...suite, apps: [tutor] }, { env: model.env, files });
  await workspace.runSuite();
  const { url } = await workspace.serve();
  const chat = await startMathsChat({ thumbwheel: url, model, args: ["--suite", workspace.path(SUITE)] });
  const dashboard = `${url}/projects/maths-assistant`;

  const page = await openPage(chat, { otherOrigins: [url] });
  await page.getByLabel("Question").fill("123 - 187");
  await page.keyboard.press("Enter");
  await page.getByText("It is 64.").waitFor();
  await page.getByRole("button", { name: "Bad answer" }).click();
  await page.getByRole("textbox", { name: "What it should have said" }).fill("-64");
  await page.getByRole("button", { name: "Send" }).click();
  await page.getByRole("textbox", { name: "Comment" }).waitFor({ state: "hidden" });

  await page.goto(`${dashboard}/overview`);
  await page.getByRole("link", { name: /1 reported chat waits/ }).click();
  await page.getByRole("region", { name: "What was wrong" }).getByText("-64").waitFor();
  await page.keyboard.press("p");
  await page.getByRole("region", { name: "Request" }).getByText("What is 123 - 187?").waitFor();
  await page.getByRole("region", { name: "Checks" }).getByText("-64").waitFor();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await page.getByText("Added 1 case to arithmetic").waitFor();

  const promoted = (await workspace.results()).find(({ input }) => input === "123 - 187");
  expect(promoted).toMatchObject({ expected: "-64", status: "failed" });
  await page.getByRole("link", { name: "Open the case" }).click();
  const story = page.getByRole("list", { name: "Story" });
  await story.getByText("Failing in tutor v1").waitFor();
  const casePage = page.url();

  await page.getByRole("link", { name: "Fix it in tutor" }).click();
  await page.getByLabel("Instructions", { exact: true }).fill(`${tutor.system_prompt} ${HINT}`);
  await page.getByRole("button", { name: "Run cases" }).click();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.waitForURL(/\/grid\?/);
  await page.goto(casePage);
  await eventually(() => story.getByRole("link").allTextContents()).toEqual([
    "Reported",
    "Promoted",
    "Failing in tutor v1",
    "Fixed in tutor v2",
  ]);

  await story.getByRole("link", { name: "Reported" }).click();
  await page.getByRole("region", { name: "Cases" }).getByText("Fixed in tutor v2").waitFor();
  await page.goto(`${dashboard}/overview`);
  await page.getByRole("link", { name: "1 Newly fixed" }).click();
  await story.getByText("Fixed in tutor v2").waitFor();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Release the fix in tutor v2" }).click();
  await page.getByRole("button", { name: "Release", exact: true }).click();
  await page.getByRole("button", { name: "Release v2" }).click();
  await page.getByText("production is now v2.").waitFor();
  const ask = { model: "tutor@production", messages: [{ role: "user", content: "123 - 187" }] };
  const reply = await apiAt(url, { "x-thumbwheel-project": "maths-assistant" }).post(
    "/v1/chat/completions",
    ask,
  );
  expect(reply.choices[0].message.content).toBe("It is -64.");
  await page.goBack();
  await page.getByRole("link", { name: "v2 is released: see the trend" }).click();
  await page.waitForURL(/trends\?.*app=tutor/);
  await page.getByText("v2 against v1").first().waitFor();
});

test("the inbox is triaged by keyboard, and by touch on a phone", async () => {
  const { url, api, log, report, inbox, run } = await inboxWorkspace();
  await run();
  const inputs = {
    f: "Hats?",
    e: "Caps?",
    d: "I am ann@example.com",
    c: "When do you open",
    b: "Socks?",
    a: "Boots?",
  };
  await log({ input: "Hello", output: "Welcome to the shop.", conversationId: "b" });
  for (const [id, input] of Object.entries(inputs)) {
    await log({ id, input, output: "No.", conversationId: id });
    await report(id, { comment: `Wrong about ${id}` });
  }
  const page = await openPage(`${url}/projects/shop/inbox`);
  const shown = (id) =>
    page.getByRole("region", { name: "Current" }).getByText(`Wrong about ${id}`).waitFor();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByRole("link", { name: "Inbox 6" }).waitFor();
  await shown("a");
  await expectAccessible(page);

  await press("d", "d", "z");
  await eventually(() => inbox("state=dismissed")).toEqual(["a"]);
  await shown("b");
  await page.getByRole("region", { name: "Earlier in the conversation" }).getByText("Welcome").waitFor();
  await press("j");
  await eventually(() => page.url()).toContain("log=c");
  await page.reload();
  await shown("c");

  await press("a");
  await page.getByRole("button", { name: /When do you open\?.*Asks the same/ }).waitFor();
  await press("ArrowDown", "Enter");
  await page.getByText("Attached 1 chat to a case in help").waitFor();
  await shown("d");

  await press("x", "j", "x", "p");
  await page.getByText("Masked 1 email.").waitFor();
  await page.getByText("No judge model is set").waitFor();
  await page.getByRole("textbox", { name: "Input" }).fill("Do you deliver?");
  await page.getByRole("region", { name: "Request" }).getByText("Q: Do you deliver?").waitFor();
  await press("Control+Enter");
  await page.getByText("Added 2 cases to help").waitFor();
  const cases = async () => (await api.get(`${P}/datasets/help/cases`)).items.map(({ input }) => input);
  expect(await cases()).toEqual(["When do you open?", "Do you deliver?", "Caps?"]);
  await press("z");
  await eventually(cases).toEqual(["When do you open?"]);

  await page.setViewportSize(PHONE);
  await page.goto(`${url}/projects/shop/inbox`);
  await page.getByRole("button", { name: /Hats\?/ }).click();
  await page.getByRole("button", { name: "Promote" }).click();
  await page.getByRole("region", { name: "Request" }).waitFor();
  await page.getByRole("button", { name: "Add the case" }).click();
  await eventually(inbox).toEqual(["b", "d", "e"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
});
