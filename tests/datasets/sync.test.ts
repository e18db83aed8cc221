import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { P, servedWorkspace, suiteOf } from "./support.ts";

const csv = (...rows) => `question,answer\n${rows.join("\n")}\n`;

describeOnBothDatabases("a suite's file and its dataset", (database) => {
  async function synced(...rows) {
    const files = { "sums.yaml": suiteOf("cases.csv"), "cases.csv": csv(...rows) };
    const workspace = await servedWorkspace({ database, files });
    const sync = (...flags) => workspace.ok("run", "sums.yaml", "--json", ...flags);
    const [first] = (await sync()).json.runs;
    return { ...workspace, sync, first, sums: workspace.dataset("sums") };
  }

  test("each side's changes survive the other's, and an old run keeps its cases", async () => {
    const { write, sync, sums, api, first } = await synced("a,1", "b,2", "c,3", "d,4");
    write("cases.csv", csv("d,4", "c,3", "b,2", "a,1"));
    await sync();
    expect((await sums.get()).version).toBe(1);
    expect(await sums.inputs()).toEqual(["d", "c", "b", "a"]);

    await sums.add({ input: "typed" });
    await sums.edit("a", { expected: "one" });
    await sums.archive("b");
    write("cases.csv", csv("a,1", "b,2", "c,three", "e,5"));
    const { stderr, json } = await sync();
    expect(stderr).toContain("1 case added, 1 case changed, 1 case removed");
    expect(stderr).toContain("cases.csv lacks 1 case");
    expect(stderr).toContain("cases.csv is behind the dataset on 2 cases");
    expect(stderr).toContain("thumbwheel pull sums.yaml");
    expect(json.runs[0].total).toBe(4);
    expect(await sums.cases()).toMatchObject([
      { input: "a", expected: "one" },
      { input: "c", expected: "three" },
      { input: "e" },
      { input: "typed" },
    ]);
    expect(await sums.get()).toMatchObject({ lacking: 1, outdated: 2, source: { file: "cases.csv" } });
    expect(await sums.inputs("show=unpulled")).toEqual(["a", "b", "typed"]);
    const seen = await api.get(`${P}/runs/${first.id}/case?id=${await sums.idOf("a")}`);
    expect(seen.expected).toBe("1");
  });

  test.each([
    [
      "file",
      [
        ["a", "file"],
        ["c", "file"],
        ["z", "9"],
      ],
    ],
    [
      "database",
      [
        ["a", "browser"],
        ["z", "9"],
        ["b", "browser"],
      ],
    ],
  ])("a case changed on both sides stops the sync, until --prefer %s", async (side, wanted) => {
    const { write, run, sync, sums } = await synced("a,1", "b,2", "c,3");
    await sums.edit("a", { expected: "browser" });
    await sums.edit("b", { expected: "browser" });
    await sums.archive("c");
    write("cases.csv", csv("a,file", "c,file", "z,9"));
    const before = await sums.cases();

    const stopped = await run(["run", "sums.yaml"]);
    expect(stopped.status).toBe(2);
    expect(stopped.stderr).toContain("3 cases have changed both in cases.csv and in the database");
    expect(stopped.stderr).toMatch(/file: +expected: "file"\n +database: expected: "browser"/);
    expect(await sums.cases()).toEqual(before);

    await sync("--prefer", side);
    await sync();
    expect((await sums.cases()).map(({ input, expected }) => [input, expected])).toEqual(wanted);
  });

  test("a second file is refused, but a suite may move", async () => {
    const { write, run, ok, path, sums } = await synced("a,1");
    write({ "other.yaml": suiteOf("other.csv", { name: "sums" }), "other.csv": csv("z,9") });
    const refused = await run(["run", "other.yaml"]);
    expect(refused.status).toBe(2);
    expect(refused.stderr).toMatch(/takes its cases from cases.csv.*cases: \{ dataset: sums \}/);
    expect(await sums.inputs()).toEqual(["a"]);

    renameSync(path("sums.yaml"), path("sums.eval.yaml"));
    await ok("run", "sums.eval.yaml");
    expect(await sums.get()).toMatchObject({ version: 1, source: { suite: "sums.eval.yaml" } });
  });

  test("imported cases never go with another file, and the suite's own file counts as synced", async () => {
    const files = {
      "sums.yaml": suiteOf("cases.csv"),
      "cases.csv": csv("a,1", "b,2"),
      "more.csv": csv("x,7"),
    };
    const { write, ok, dataset } = await servedWorkspace({ database, files });
    await ok("import", "cases", "cases.csv", "--dataset", "sums");
    await ok("import", "cases", "more.csv", "--dataset", "sums");
    write({ "cases.csv": csv("a,one", "x,7"), "more.csv": csv("y,8") });
    await ok("run", "sums.yaml");
    await ok("import", "cases", "more.csv", "--dataset", "sums");
    write("cases.csv", csv("a,one"));
    expect((await ok("run", "sums.yaml")).stderr).toContain("lacks 2 cases");
    expect(await dataset("sums").cases()).toMatchObject([
      { input: "a", expected: "one" },
      { input: "x" },
      { input: "y" },
    ]);
  });

  test("a suite follows its dataset through a rename, and a change brings it out of the archive", async () => {
    const { write, sync, sums, api, dataset } = await synced("a,1");
    await sums.add({ input: "typed" });
    await api.patch(sums.path, { name: "adding up", archived: true });
    expect((await api.request("POST", `${P}/datasets`, { name: "sums" })).body.error.message).toContain(
      "sums.yaml may still",
    );

    write("cases.csv", csv("a,1", "b,2"));
    expect((await sync()).json.runs[0]).toMatchObject({ dataset: "adding up", total: 3 });
    expect(await dataset("adding up").inputs()).toEqual(["a", "b", "typed"]);
    expect((await api.get(`${P}/datasets`)).items).toMatchObject([{ name: "adding up", archived: false }]);
  });
});
