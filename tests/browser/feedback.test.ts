import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/tools.js";
import { eventually, expectAccessible, openPage } from "../support/browser.ts";
import { startMathsChat } from "../support/maths-chat.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";

const P = "/api/projects/maths-assistant";

test("a power user gives feedback from another origin, and nobody else is asked", {
  timeout: 120_000,
}, async () => {
  const model = await startModelServer(() => "52 - 17 = -35.");
  const workspace = await createWorkspace();
  await workspace.run(["run", join(ROOT, "datasets", "maths-assistant", "suite.eval.yaml"), "--replay"]);
  const { url, api } = await workspace.serve();
  const chat = await startMathsChat({ thumbwheel: url, model });

  const page = await openPage(`${url}/projects/maths-assistant/settings`, {
    otherOrigins: [chat],
    timezoneId: "America/Los_Angeles",
    expectedErrors: /ERR_FAILED/,
  });
  await page.getByRole("radio", { name: /Power users only/ }).check();
  await page.getByRole("textbox", { name: "Power users" }).fill("ada, grace\n\n");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByText("Only 2 power users are asked").waitFor();
  await expectAccessible(page);

  async function askAs(user) {
    await page.goto(`${chat}/?user=${user}`);
    await page.getByLabel("Question").fill("52 - 17");
    await page.keyboard.press("Enter");
    await page.getByText("52 - 17 = -35.").waitFor();
    await page.evaluate(() => customElements.whenDefined("thumbwheel-feedback"));
  }
  const component = page.locator("thumbwheel-feedback");
  await askAs("bob");
  expect(await component.getByRole("button").count()).toBe(0);
  expect(model.requests[0].body.messages.at(-1).content).toBe("What is 52 - 17?");

  await askAs("ada");
  const token = await component.getAttribute("token");
  const { logId } = JSON.parse(Buffer.from(token.split(".")[1], "base64url").toString());
  const given = async () => (await api.get(`${P}/logs/${logId}/feedback`)).feedback;
  await component.getByRole("button", { name: "Bad answer" }).focus();
  await page.keyboard.press("Space");
  await eventually(given).toMatchObject([{ verdict: "down", comment: null, powerUser: true }]);
  const pressed = component.getByRole("button", { pressed: true });
  expect(await pressed.evaluate((thumb) => getComputedStyle(thumb).backgroundColor)).toBe("rgb(11, 114, 97)");

  await component.getByRole("textbox", { name: "Comment" }).fill("It swapped the <b>numbers</b>.");
  await component.getByRole("textbox", { name: "What it should have said" }).fill("35");
  await expectAccessible(page);
  await page.route("**/feedback", (route) => route.abort(), { times: 1 });
  await page.keyboard.press("Control+Enter");
  await component.getByText("That was not sent").waitFor();
  await component.getByRole("button", { name: "Send" }).click();
  await component.getByRole("textbox").first().waitFor({ state: "hidden" });
  expect(await pressed.evaluate((thumb) => thumb.matches(":focus"))).toBe(true);
  expect(await given()).toMatchObject([{ comment: "It swapped the <b>numbers</b>.", correction: "35" }]);
  await eventually(async () => (await api.request("GET", `${P}/logs/${logId}`)).body).toMatchObject({
    app: "tutor",
    version: 3,
    input: "52 - 17",
  });

  await page.goto(`${url}/projects/maths-assistant/logs?log=${logId}`);
  const section = page.getByRole("region", { name: "Feedback" });
  await section.getByText("It swapped the <b>numbers</b>.").waitFor();
  await section.getByText("Power user").waitFor();
  await section.getByRole("button", { name: "Flag this chat" }).click();
  await section.getByRole("textbox").fill("Happens with every subtraction");
  await page.keyboard.press("Enter");
  await section.getByText("Happens with every subtraction").waitFor();

  await page.goto(`${url}/projects/maths-assistant/trends?view=production`);
  await page.getByText("is not a failure rate").waitFor();
  await page.getByRole("row", { name: /tutor v3/ }).waitFor();
  await expectAccessible(page);

  const early = { input: "Just after midnight", output: "UTC", createdAt: "2026-03-08T00:30:00Z" };
  await api.post(`${P}/logs`, { logs: [early] });
  await page.goto(`${url}/projects/maths-assistant/trends?view=production&lastDay=2026-03-09`);
  await page.getByRole("link", { name: /Mar 7, 2026\. 1 log\./ }).waitFor();
  await page.getByRole("radio", { name: "UTC" }).click();
  await page.getByRole("link", { name: /Mar 8, 2026\. 1 log\./ }).click();
  await page.getByText(early.input).waitFor();
  expect(await page.getByText("52 - 17").count()).toBe(0);
});
