import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";

const suiteWith = (check) => ({
  cases: [{ input: "Hello", said: "Good day.", checks: [check] }],
  apps: [{ recorded: "said" }],
  checks: [{ name: "polite", judge: "Is polite." }],
  judge: { model: "judge" },
});

describeOnBothDatabases("an unmeasured judge", (database) => {
  test("is named by compare, and marked among a case's own checks, where a rule is not", async () => {
    const model = await startModelServer(() => JSON.stringify({ reason: "It is.", verdict: "pass" }));
    const workspace = await suiteWorkspace(suiteWith({ contains: "day" }), { database, env: model.env });
    const ownMark = async () =>
      (await workspace.runSuite()).json.runs[0].checkTotals.find(({ ofCase }) => ofCase).measurement;

    expect(await ownMark()).toBeNull();
    workspace.write(SUITE, suiteWith({ judge: "Greets back." }));
    expect(await ownMark()).toMatchObject({ measured: false, reviews: 0 });

    const { stdout } = await workspace.run(["compare", "1", "2"]);
    expect(stdout).toContain('The judge "polite" is not measured against reviewers.');
    expect(stdout).toContain("The judges in the cases' own checks are not measured against reviewers.");
  });
});
