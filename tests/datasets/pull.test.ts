import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openArchive } from "../../server/datasets/reading/formats/xlsx/archive.ts";
import { workbook } from "../case-files/support.ts";
import { describeOnBothDatabases, parseLines } from "../support/workspace.ts";
import { servedWorkspace, suiteOf } from "./support.ts";

const APPS = "apps: [{ name: echo, recorded: id }] # no model\n";
const RICH = {
  input: 'new, "quoted"\nsecond line',
  expected: 4,
  tags: ["x", "y"],
  checks: [{ contains_all: ["00501"] }],
  columns: { context: { source: "faq" } },
};
const CHAT = { turns: [{ input: "hi", checks: [{ contains: "hello" }] }, { input: "bye" }] };

/** Each holds the cases a, b and c. It must become the second text once a is edited, b archived and d added. */
const FILES = [
  [
    "cases.csv",
    '\ufeffOur sums\r\n\r\nAnswer;Question;topic\r\n1;"a";t\r\n2;b;t\r\n\r\n"3";c;t\r\n\r\nNote: checked in May\r\n',
    '\ufeffOur sums\r\n\r\nAnswer;Question;topic\r\né;"a";t\r\n\r\n"3";c;t\r\n\'=4;d;\r\n\r\nNote: checked in May\r\n',
  ],
  [
    "cases.tsv",
    "id\tinput\texpected\n1\ta\t1\n3\tc\t3\n2\tb\t2",
    /^id\tinput\texpected\n1\ta\té\n3\tc\t3\n\w{12}\td\t'=4$/,
  ],
  [
    "cases.jsonl",
    '{"input": "a", "ideal": "1", "n": 9007199254740993}\n{"input":"b"}\n\n{"input": "c", "n": 1.50}\n',
    '{"input": "a", "ideal": "é", "n": 9007199254740993}\n\n{"input": "c", "n": 1.50}\n{"input": "d", "ideal": "=4"}\n',
  ],
  [
    "cases.json",
    '{\n  "title": "Sums",\n  "cases": [\n    {\n      "query": "a"\n    },\n    "b",\n    {\n      "query": "c"\n    }\n  ]\n}',
    '{\n  "title": "Sums",\n  "cases": [\n    {\n      "query": "a",\n      "expected": "é"\n    },\n    {\n      "query": "c"\n    },\n    {\n      "query": "d",\n      "expected": "=4"\n    }\n  ]\n}',
  ],
  [
    "cases.yaml",
    "# Sums\n- a\n- b\n- c # last",
    '# Sums\n- { input: "a", expected: "é" }\n- c # last\n- input: d\n  expected: =4\n',
  ],
  [
    "s.yaml",
    `# Sums\ncases:\n  # easy\n  - question:   a\n    answer: 1 # sure?\n  - question: b\n    answer: |\n      two\n  # hard\n  - { question: c, answer: 03 }\n\n# the app\n${APPS}`,
    `# Sums\ncases:\n  # easy\n  - question:   a\n    answer: "é" # sure?\n  # hard\n  - { question: c, answer: 03 }\n  - { question: "d", answer: "=4" }\n\n# the app\n${APPS}`,
  ],
];

describeOnBothDatabases("pull", (database) => {
  async function start(name, content, options) {
    const files = { "s.yaml": suiteOf(options ? { file: name, ...options } : name), [name]: content };
    const workspace = await servedWorkspace({ database, files });
    const { ok, run } = workspace;
    await ok("run", "s.yaml");
    const dataset = workspace.dataset("s");
    let fresh = 0;

    /** After a pull the file alone makes the same dataset, and a run has nothing to sync. */
    async function expectInStep() {
      const { version } = await dataset.get();
      const env = { THUMBWHEEL_DB: `fresh-${++fresh}.db` };
      const [{ stderr, json }] = await Promise.all([
        run(["run", "s.yaml", "--json"]),
        run(["run", "s.yaml"], { env }),
      ]);
      expect(json).toMatchObject({ runs: [{ errors: 0 }] });
      expect(stderr).not.toMatch(/lacks|behind/);
      expect(await dataset.get()).toMatchObject({ version, lacking: 0, outdated: 0 });
      expect(parseLines((await run(["export", "dataset", "s"], { env })).stdout)).toEqual(
        await dataset.cases(),
      );
    }
    return {
      ...workspace,
      dataset,
      expectInStep,
      pull: async (...flags) => (await ok("pull", "s.yaml", "--json", ...flags)).json,
    };
  }

  // The formats differ in nothing that touches the database.
  test.each(database === "sqlite" ? FILES : FILES.slice(0, 1))(
    "%s changes only where it must",
    async (name, before, after) => {
      const { dataset, pull, read, expectInStep } = await start(name, before);
      await dataset.edit("a", { expected: "é" });
      await dataset.archive("b");
      await dataset.add({ input: "d", expected: "=4" });
      const { version } = await dataset.get();
      expect(await pull()).toMatchObject({ added: 1, changed: 1, removed: 1, version });
      expect(read(name)).toEqual(typeof after === "string" ? after : expect.stringMatching(after));

      const id = await dataset.idOf("a");
      await dataset.edit("a", { input: "reworded", expected: null, tags: ["z"] });
      await dataset.add(RICH, CHAT, { input: "c", expected: "again" });
      await pull();
      await expectInStep();
      expect(await dataset.idOf("reworded")).toBe(id);
      expect(await dataset.cases()).toContainEqual(
        expect.objectContaining({ input: RICH.input, checks: RICH.checks, context: { source: "faq" } }),
      );
    },
  );

  test("edits in the file are kept, and a conflict stops the pull", async () => {
    const { dataset, pull, run, read, write } = await start("cases.csv", "input,expected\na,1\nb,2\n");
    await dataset.edit("a", { expected: "browser" });
    const edited = "input,expected\na,file\nb,two\nc,3\n";
    write("cases.csv", edited);
    expect((await run(["pull", "s.yaml"])).stderr).toContain("changed both in cases.csv and in the database");
    expect(read("cases.csv")).toBe(edited);
    expect(await pull("--prefer", "database")).toMatchObject({ added: 0, changed: 1 });
    expect(read("cases.csv")).toBe("input,expected\na,browser\nb,two\nc,3\n");
    expect(await pull()).toMatchObject({ added: 0, changed: 0, removed: 0 });
    const elsewhere = await run(["pull", "s.yaml"], { env: { THUMBWHEEL_DB: "empty.db" } });
    expect([elsewhere.status, elsewhere.stderr]).toEqual([2, expect.stringContaining("THUMBWHEEL_DB")]);
  });

  if (database !== "sqlite") return;

  test("a case from before its column was named as expected is written into that column", async () => {
    const { dataset, expectInStep, ok, pull, read, write } = await start(
      "cases.csv",
      "input,Right one\na,1\n",
    );
    await dataset.add({ input: "b", expected: "2" }, { input: "c", columns: { "Right one": "3" } });
    write("s.yaml", suiteOf({ file: "cases.csv", expected: "Right one" }));
    await ok("run", "s.yaml");
    await pull();
    expect(read("cases.csv")).toMatch(/\nb,2\b.*\nc,3\b/);
    await expectInStep();
  });

  test("a pulled check that cannot run names the way to bring its mending into the file", async () => {
    const { dataset, ok, pull, run } = await start("cases.csv", "input\na\n");
    await dataset.edit("a", { checks: [{ judge: "Is kind." }] });
    await pull();
    await dataset.edit("a", { checks: [] });
    expect((await run(["run", "s.yaml"])).stderr).toMatch(/no model is set.*\n.*thumbwheel pull/);
    await pull();
    await ok("run", "s.yaml");
  });

  test("a file keeps its encoding, and what it cannot hold is refused with nothing changed", async () => {
    const latin = (text) => Buffer.from(text, "latin1");
    const options = { encoding: "windows-1252", input: "Frage" };
    const { dataset, pull, run, path, folder } = await start("cases.csv", latin("Frage\ncafé\n"), options);
    await dataset.add({ input: "für, dich" });
    await pull();
    for (const [input, cause] of [
      ["東京", "a character that windows-1252 lacks"],
      [{ a: 1 }, 'the "input" of case'],
    ]) {
      const { cases } = await dataset.add({ input });
      const { status, stderr } = await run(["pull", "s.yaml"]);
      expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
      expect(stderr).toContain("thumbwheel export dataset s");
      expect(await dataset.list("show=unpulled")).toMatchObject([{ id: cases[0].id }]);
      await dataset.archive((await dataset.list("show=unpulled"))[0].input);
    }
    expect(readFileSync(path("cases.csv"))).toEqual(latin('Frage\ncafé\n"für, dich"\n'));
    expect(readdirSync(folder).sort()).toEqual([".thumbwheel", "cases.csv", "s.yaml"]);
  });

  test("a workbook keeps its title, formulas and other sheets", async () => {
    const formula = { xml: "><f>1+2</f><v>3</v>" };
    const sheets = {
      Notes: [["Read me"]],
      Cases: [["Sums"], [], ["input", "expected"], ["a", "1"], ["b", "2"], ["c", formula]],
    };
    const { dataset, pull, run, path, expectInStep } = await start("book.xlsx", await workbook(sheets), {
      sheet: "Cases",
    });
    await dataset.edit("a", { input: "<a> & more" });
    await dataset.archive("b");
    await dataset.add(RICH, CHAT);
    await pull();
    await expectInStep();
    const archive = await openArchive(path("book.xlsx"), "book.xlsx");
    const partOf = async (name) => (await archive.read(name).next()).value;
    expect(await partOf("xl/s0.xml")).toContain("Read me");
    expect(await partOf("xl/s1.xml")).toMatch(/Sums.*<f>1\+2<\/f>/s);

    await dataset.edit("c", { expected: "4" });
    expect((await run(["pull", "s.yaml"])).stderr).toContain("the formula in cell B6 would be overwritten");
  });

  test("a fine-tuning file gains whole chats, and another tool's export is refused", async () => {
    const chat = (question, answer) => [
      { role: "user", content: question },
      { role: "assistant", content: answer },
    ];
    const { dataset, pull, run, read, write } = await start("cases.jsonl", [{ messages: chat("a", "1") }]);
    await dataset.add({ input: chat("b").slice(0, 1), expected: "2" });
    await pull();
    expect(parseLines(read("cases.jsonl"))).toEqual([
      { messages: chat("a", "1") },
      { messages: chat("b", "2") },
    ]);
    write("cases.jsonl", [{ inputs: { question: "a" }, outputs: { answer: "1" } }]);
    expect((await run(["pull", "s.yaml"])).stderr).toContain("another tool's shape");
  });
});
