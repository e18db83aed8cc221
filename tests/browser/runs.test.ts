import { expect, test } from "vitest";
import { eventually, expectAccessible, openPage } from "../support/browser.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { cellAt, runSuite, sumsSuite, thumb } from "./grid.ts";

async function choose(page, owner, action) {
  await page.getByRole("button", { name: `Actions for ${owner}` }).click();
  await page.getByRole("menuitem", { name: action }).click();
}

test("any runs line up, and runs and projects are renamed and deleted with confirmation", async () => {
  const model = await startModelServer(() => "It is 2.");
  const suite = {
    ...sumsSuite(3),
    apps: [{ name: "tutor", model: "small-model" }],
    recordings: "replies.jsonl",
  };
  const workspace = await createWorkspace({ files: { "suite.eval.yaml": suite }, env: model.env });
  await runSuite(workspace, ["--record"]);
  await runSuite(workspace, ["--replay"]);
  const { url, api } = await workspace.serve();
  const page = await openPage(`${url}/projects/maths/runs`, { expectedErrors: /status of 404/ });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const run = (number) => page.getByRole("listitem", { name: `Run ${number}` });
  const headers = () => page.getByRole("columnheader").allInnerTexts();

  expect(await run(2).innerText()).toContain("small-model, replayed");
  expect(await run(1).innerText()).not.toContain("replayed");
  await choose(page, "run 1", "Rename");
  await page.getByLabel("Name", { exact: true }).fill("baseline");
  await expectAccessible(page);
  await button("Rename").click();
  await run(1).getByRole("link", { name: "baseline" }).waitFor();

  await page.getByRole("checkbox", { name: "Select run 2" }).check();
  await page.getByRole("checkbox", { name: "Select run 1" }).check();
  await expectAccessible(page);
  await page.getByRole("region", { name: "Selected runs" }).getByRole("link").click();
  await thumb(cellAt(page, 0, 0), "Reject").click();
  expect(await headers()).toEqual([
    "Case",
    expect.stringContaining("baseline"),
    expect.stringContaining("small-model, replayed"),
  ]);
  const bothRuns = page.url();

  await button("Add run").click();
  await page.getByRole("menuitemcheckbox", { name: "baseline" }).click();
  await eventually(headers).toHaveLength(2);
  await page.getByRole("menuitemcheckbox", { name: "baseline" }).click();
  await eventually(headers).toEqual([
    "Case",
    expect.stringContaining("baseline"),
    expect.stringContaining("Run 2"),
  ]);

  await page.getByRole("link", { name: "Runs" }).click();
  await choose(page, "run 1", "Delete");
  await button("Cancel").click();
  expect((await api.get("/api/projects/maths/runs")).items).toHaveLength(2);
  await choose(page, "run 1", "Delete");
  await button("Delete run").click();
  await run(1).waitFor({ state: "detached" });

  // An old link still opens, and the deleted run's review still stands.
  await page.goto(bothRuns);
  await page.getByText("1 run in this link was not found.").waitFor();
  expect(await cellAt(page, 0, 0).innerText()).toContain("rejected in run 1");

  await page.getByRole("link", { name: "all projects" }).click();
  await choose(page, "maths", "Rename");
  await page.getByLabel("Name", { exact: true }).fill("year 5 sums");
  await button("Rename").click();
  await page.getByRole("link", { name: "year 5 sums" }).click();
  await page.getByRole("region", { name: "tutor on sums" }).waitFor();
  await page.goBack();
  await choose(page, "year 5 sums", "Delete");
  await page.getByLabel("to confirm").fill("maths");
  await button("Delete project").click();
  await page.getByText("That is not the name.").waitFor();
  await expectAccessible(page);
  await page.getByLabel("to confirm").fill("year 5 sums");
  await button("Delete project").click();
  await page.getByRole("heading", { name: "No runs yet" }).waitFor();
  expect((await api.get("/api/projects")).items).toEqual([]);

  await page.goto(bothRuns);
  await page.getByRole("heading", { name: "Run not found" }).waitFor();
  await api.post("/api/projects", { name: "fresh" });
  await page.goto(`${url}/projects/fresh/review`);
  await page.getByRole("heading", { name: "Nothing to review yet" }).waitFor();
  await expectAccessible(page);
}, 180_000);
