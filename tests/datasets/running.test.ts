import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { describeOnBothDatabases, parseLines } from "../support/workspace.ts";
import { P, servedWorkspace } from "./support.ts";

describeOnBothDatabases("stored cases in a run", (database) => {
  test("reach the model as they were imported, and an old run still shows them so", async () => {
    const model = await startModelServer(({ messages }) => `${messages.length}: ${messages.at(-1).content}`);
    const turns = [
      { input: "one", checks: [{ contains: "never" }] },
      { input: "two", expected: "3: two" },
    ];
    const { ok, api, dataset } = await servedWorkspace({
      database,
      env: model.env,
      files: {
        "table.csv": " Question ,Expected\n00501,00501\nopen,\n=1+1,=1+1\n",
        "lines.jsonl": `{"question":9007199254740993,"answer":9007199254740993}\n${JSON.stringify({ id: "chat", turns })}\n`,
        "s.yaml": {
          cases: { dataset: "faq" },
          apps: [{ model: "m", prompt: "{{ question }}" }],
          checks: [{ contains: "{{ expected }}" }],
          gate: { min_pass_rate: 0 },
        },
      },
    });
    for (const file of ["table.csv", "lines.jsonl"]) await ok("import", "cases", file, "--dataset", "faq");
    const [{ id }] = (await ok("run", "s.yaml", "--json")).json.runs;

    const faq = dataset("faq");
    await faq.edit("00501", { input: "reworded", expected: "other" });
    await faq.archive("two");
    const results = parseLines((await ok("export", "run", id)).stdout);
    expect(results).toMatchObject([
      { input: "00501", expected: "00501", output: "1: 00501", status: "passed" },
      { input: "open", status: "unscored" },
      { output: "1: =1+1", status: "passed" },
      { output: "1: 9007199254740993", status: "passed" },
      {
        output: "3: two",
        status: "failed",
        scores: [{ name: expect.stringMatching(/^turn 1/), passed: false }, { passed: true }],
      },
    ]);
    expect((await api.get(`${P}/runs/${id}/case?id=chat`)).turns).toEqual(turns);
    const grid = JSON.stringify(await api.get(`${P}/grid?runs=${id}`));
    expect(grid).toContain("00501");
    expect(grid).not.toContain("reworded");
    expect(await api.get(`${faq.path}/export?format=csv`)).toContain(",'=1+1,'=1+1");
  });
});
