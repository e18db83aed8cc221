import { expect, test } from "vitest";
import { eventually, expectAccessible } from "../support/browser.ts";
import { startModelServer } from "../support/model-server.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { cellAt, openGrid, press, rowAt, thumb } from "./grid.ts";

function reply({ body, prompt }) {
  if (body.model === "judge-model") {
    return prompt.includes("Unclear")
      ? "Hard to say."
      : JSON.stringify({ reason: "It is kind.", verdict: "pass" });
  }
  if (prompt.includes("Too long")) return { status: 400, error: { message: "The context is too long." } };
  return `You said: ${prompt}`;
}

describeOnBothDatabases("the drawer", (database) => {
  test("shows the exact request, each check, a judge's calls, repeats and conversations", async () => {
    const model = await startModelServer(reply);
    const suite = {
      project: "support",
      cases: [
        { input: "Hello" },
        { turns: ["First turn", "Second turn"] },
        { input: "Unclear" },
        { input: "Too long" },
      ],
      apps: [{ name: "helper", model: "small-model", system_prompt: "Be brief.", temperature: 0 }],
      checks: [
        { name: "kind", judge: "Is kind." },
        { contains: "goodbye", informational: true },
      ],
      judge: { model: "judge-model" },
      prices: { "judge-model": { input: 1000, output: 2000 } },
    };
    const { page } = await openGrid(suite, { database, env: model.env, args: ["--repeats", "2"] });
    const drawer = page.getByRole("dialog");
    const section = (name) => drawer.getByRole("region", { name, exact: true });
    expect(await cellAt(page, 0, 0).innerText()).toContain("2 of 2 passed");
    expect(await rowAt(page, 0).innerText()).not.toContain("turns");
    expect(await rowAt(page, 1).innerText()).toMatch(/Second turn\s+last of 2 turns/);

    await press(page, "j", "Enter");
    const request = await section("Steps")
      .getByRole("figure", { name: "Request" })
      .locator("pre")
      .innerText();
    const sent = model.requests.find(({ prompt }) => prompt === "Hello");
    expect(JSON.parse(request)).toEqual(sent.body);
    expect(await section("Steps").getByRole("figure", { name: "Reply" }).innerText()).toContain(
      "You said: Hello",
    );
    const checks = await section("Checks").innerText();
    expect(checks).toMatch(/kind\s+It is kind\.\s+judge-model[\s\S]*10 in, 5 out · \$0\.02/);
    expect(checks).toMatch(/contains\s+informational, does not count\s+.*goodbye/);
    await section("Checks").getByText("judge-model").click();
    expect(await section("Checks").getByRole("figure", { name: "Request" }).innerText()).toContain(
      "Is kind.",
    );
    await expectAccessible(page);

    await press(page, "j", "d");
    await eventually(() => section("Case").innerText()).toMatch(
      /First turn[\s\S]*You said: First turn[\s\S]*Second turn/,
    );
    await eventually(() => section("Reviews").innerText()).toMatch(/guest \d+ rejected this/);
    expect(await cellAt(page, 0, 0).getByRole("button", { pressed: true }).count()).toBe(0);

    await press(page, "j");
    await eventually(() => section("Checks").innerText()).toMatch(/could not answer[\s\S]*Hard to say/);
    await press(page, "j");
    await eventually(() => section("Answer").innerText()).toContain("The context is too long.");
    expect(await thumb(drawer, "Approve").count()).toBe(0);
  }, 180_000);
});

test("markup in an answer stays text and loads nothing, within the budget for scripts", async () => {
  // Relative addresses, as the content security policy would let these through.
  const markup = [
    '<script>window.ran = true</script><img src="/loaded" onerror="window.ran = true">',
    '**Bold** <iframe src="/loaded"></iframe> ![picture](/loaded) [link](javascript:window.ran=true)',
    "`code` 3*4*5 and 2**3**2 <b>x</b>",
  ];
  const long = `${"A line that goes on.\n".repeat(60)}The very end.`;
  const cases = [...markup, long].map((said, index) => ({
    input: markup[0] + index,
    said,
    tags: ["<i>tag</i>"],
  }));
  const { page } = await openGrid({ project: "markup", cases, apps: [{ recorded: "said" }] });

  await cellAt(page, 1, 0).locator("strong").waitFor();
  expect(await rowAt(page, 0).innerText()).toContain("<i>tag</i>");
  for (const [row, text] of markup.entries()) {
    expect(await cellAt(page, row, 0).innerText()).toContain(
      text.replace("**Bold**", "Bold").replaceAll("`", ""),
    );
  }

  expect((await rowAt(page, 3).boundingBox()).height).toBeLessThan(150);
  await cellAt(page, 3, 0).getByRole("button", { name: "More" }).click();
  await cellAt(page, 3, 0).getByText("The very end.").waitFor();

  await cellAt(page, 1, 0).getByRole("button", { name: "Open details" }).click();
  await page.getByRole("radio", { name: "Exact" }).click();
  expect(await page.getByRole("region", { name: "Answer", exact: true }).innerText()).toContain(markup[1]);

  expect(await page.locator(":is(tbody, [role=dialog]) :is(img, iframe, script, a, b, i)").count()).toBe(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((entry) => entry.toJSON()),
  );
  expect(loaded.filter(({ name }) => name.includes("loaded"))).toEqual([]);
  const scripts = loaded.filter(({ name }) => name.endsWith(".js"));
  const compressed = scripts.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
  expect(compressed).toBeGreaterThan(0);
  expect(compressed).toBeLessThanOrEqual(300_000);
}, 180_000);
