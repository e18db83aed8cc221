import { expect, test } from "vitest";
import { eventually, openPage } from "../support/browser.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { createWorkspace } from "../support/workspace.ts";
import { cellAt, filterNamed, runSuite, thumb } from "./grid.ts";

const PASSED = {
  "6b_finetuning": 286,
  "6b_verification": 515,
  "175b_finetuning": 458,
  "175b_verification": 742,
};

describeWithReferenceData("GSM8K's published solutions", () => {
  test("line up with their published counts, and a thumbs-down is there after a re-run", async () => {
    const suite = {
      project: "gsm8k",
      cases: referencePath("gsm8k", "example_model_solutions.jsonl"),
      apps: Object.keys(PASSED).map((name) => ({ name, recorded: `${name}.solution` })),
      checks: [{ number: "{{ expected }}" }],
    };
    const workspace = await createWorkspace({ files: { "suite.eval.yaml": suite } });
    await runSuite(workspace);
    const page = await openPage(`${(await workspace.serve()).url}/projects/gsm8k/runs`);
    const header = (column) => page.getByRole("columnheader").nth(column + 1);

    await page.getByRole("link", { name: "Open side by side" }).click();
    for (const [column, [app, passed]] of Object.entries(PASSED).entries()) {
      await eventually(() => header(column).innerText()).toContain(app);
      expect(await header(column).innerText()).toContain(`${passed} of 1,319`);
    }
    await thumb(cellAt(page, 1, 3), "Reject").click();
    await filterNamed(page, "Rejected 1").waitFor();

    await runSuite(workspace);
    await page.getByRole("link", { name: "Runs" }).click();
    await page.getByRole("listitem", { name: "Run 8" }).waitFor();
    await page.getByRole("link", { name: "Open side by side" }).first().click();
    await filterNamed(page, "Rejected 1").click();
    await eventually(() => page.getByRole("rowheader").allInnerTexts()).toEqual([
      expect.stringContaining("A robe takes"),
    ]);
    expect(await cellAt(page, 0, 3).innerText()).toContain("rejected in run 4");
    // The check's own verdict is untouched.
    expect(await cellAt(page, 0, 3).getByRole("img", { name: "Passed" }).count()).toBe(1);
    expect(await header(3).innerText()).toMatch(/Run 8[\s\S]*742 of 1,319/);
  }, 180_000);
});
