import { expect, test } from "vitest";
import { logsOf, P } from "../live/support.ts";
import { eventually, expectAccessible, openPage } from "../support/browser.ts";
import { createWorkspace } from "../support/workspace.ts";

test("a rule written on the screen finds a failure, which becomes a case that fails", async () => {
  const suite = {
    cases: { dataset: "production" },
    apps: [{ name: "echo", command: "echo As an AI, no." }],
    checks: [{ name: "in role", min_words: 1 }],
  };
  const workspace = await createWorkspace({ files: { "a.eval.yaml": suite } });
  const { url, api } = await workspace.serve();
  await api.post(
    `${P}/logs`,
    logsOf("log", 10, (index) => index === 3 && { output: "As an AI, I cannot." }),
  );
  const page = await openPage(`${url}/projects/default/logs`);
  await page.getByRole("link", { name: "Live checks" }).click();
  await page.getByRole("button", { name: "Add a check" }).click();
  await page.getByLabel("Name").fill("in role");
  await page.getByLabel("Text", { exact: true }).fill("as an AI");
  await page.getByLabel("Start with").selectOption("100");
  await page.getByRole("button", { name: "Start checking" }).click();
  const row = page.getByRole("list", { name: "Live checks" });
  await eventually(() => row.innerText()).toMatch(/90% \(60–98\)\s+9 passed · 1 failed/);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Triage failures" }).click();
  await page.getByText("What was wrong").waitFor();
  await page.keyboard.press("p");
  await eventually(() => page.getByLabel("Other checks").inputValue()).toContain("as an AI");
  await page.getByRole("button", { name: "Add the case" }).click();
  await eventually(() => api.get(`${P}/inbox/counts`)).toMatchObject({ promoted: 1 });
  const { json } = await workspace.run(["run", "a.eval.yaml", "--json"]);
  expect(json.runs[0]).toMatchObject({ total: 1, failed: 1 });
});
