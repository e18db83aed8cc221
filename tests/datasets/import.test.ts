import { once } from "node:events";
import { request } from "node:http";
import { userInfo } from "node:os";
import { expect, test } from "vitest";
import { workbook } from "../case-files/support.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { P, servedWorkspace } from "./support.ts";

describeOnBothDatabases("importing cases", (database) => {
  async function start(files) {
    const workspace = await servedWorkspace({ database, files });
    const args = (file, flags) => ["import", "cases", file, "--dataset", "faq", "--json", ...flags];
    return {
      ...workspace,
      faq: workspace.dataset("faq"),
      imported: async (file, ...flags) => (await workspace.ok(...args(file, flags))).json,
      async refused(file, ...flags) {
        const { status, json } = await workspace.run(args(file, flags));
        expect(status).toBe(2);
        return json.error.message;
      },
      async upload(name, body, type = "application/vnd.ms-excel") {
        const options = { method: "POST", headers: { "content-type": type }, body };
        const reply = await (await fetch(`${workspace.url}${P}/uploads?name=${name}`, options)).json();
        return reply.error ?? `${P}/uploads/${reply.id}`;
      },
    };
  }

  test("an import adds and updates by id as one version, and an export imports as no change", async () => {
    const { imported, ok, faq, api } = await start({
      "first.csv": "\ufeffOur FAQ\n\n Question ;Answer;zip\na;1;00501\n\nb;;=1+1\n",
      "second.jsonl": '{"question":"b","answer":"2","n":9007199254740993}\n{"question":"c"}\n',
    });
    expect(await imported("first.csv", "--dry-run")).toMatchObject({ dryRun: true, added: 2, version: 1 });
    expect((await api.get("/api/projects")).items).toEqual([]);
    expect(await imported("first.csv", "--note", "From support")).toMatchObject({ version: 1, added: 2 });
    expect(await imported("first.csv")).toMatchObject({ version: 1, added: 0, changed: 0, unchanged: 2 });
    const first = (await ok("export", "dataset", "faq")).stdout;
    expect(await imported("second.jsonl")).toMatchObject({ version: 2, added: 1, changed: 1, others: 1 });

    expect(await faq.cases()).toMatchObject([
      { input: "a", expected: "1", zip: "00501" },
      { input: "b", expected: "2", n: "9007199254740993" },
      { input: "c", expected: null },
    ]);
    expect((await api.get(`${faq.path}/versions`)).items).toMatchObject([
      { number: 2, note: "Imported second.jsonl", cases: 3 },
      { number: 1, note: "From support", author: userInfo().username },
    ]);
    expect((await ok("export", "dataset", "faq", "--version", "1")).stdout).toBe(first);
    expect((await ok("export", "dataset", "faq", "--out", "out.json")).stderr).toContain("as JSONL");
    for (const file of ["out.jsonl", "out.csv", "out.xlsx"]) {
      await ok("export", "dataset", "faq", "--out", file);
      expect(await imported(file)).toMatchObject({ version: 2, unchanged: 3 });
    }
  });

  test("a spreadsheet leaves a case the tags and checks that it has no column for, and says what is lost", async () => {
    const added = { tags: ["easy"], checks: [{ contains: "1" }] };
    const { imported, faq } = await start({
      "rich.jsonl": [{ input: "a", expected: "1", topic: "sums", ...added }],
      "sheet.csv": "Question,Expected Answer\na,2\n",
      "untag.csv": "input,expected,tags\na,2,\n",
    });
    await imported("rich.jsonl");
    expect(await imported("sheet.csv")).toMatchObject({
      changed: 1,
      notes: ['1 case loses "topic", as sheet.csv has no such column.'],
    });
    expect(await faq.cases()).toMatchObject([{ expected: "2", ...added }]);
    expect(await imported("sheet.csv")).toMatchObject({ version: 2, unchanged: 1, notes: [] });
    const { changes } = await imported("untag.csv");
    expect(changes[0].fields).toEqual([{ name: "tags", before: "easy", after: "" }]);
  });

  test("an import points out answers that go unused, and headings that are read as cases", async () => {
    const { upload, api } = await start();
    async function notesOn(content, choices) {
      const file = await upload("faq.csv", content);
      return (await api.post(`${file}/preview`, { dataset: "faq", ...choices })).plan.notes.join();
    }
    const unused = "question,Correct answer\na,1\n";
    expect(await notesOn(unused)).toContain('To use "Correct answer", name it under "Expected"');
    expect(await notesOn(unused, { expected: "" })).toBe("");
    expect(await notesOn("input,answer,topic\nBILLING,,\nWhy?,,\na,1,x\nb,2,x\n")).toContain(
      '1 row has only an input, such as "BILLING"',
    );
  });

  test("a fault names its remedy and stores nothing, not even the project", async () => {
    const many = Array.from({ length: 600 }, (_, index) => ({ input: `q${index}` }));
    const { refused, imported, api } = await start({
      "broken.jsonl": '{"input":"a"}\n{"input":\n',
      "late.jsonl": [...many, { input: "last", checks: [{ command: "true" }] }],
      "q.csv": "q,expected\na,\n",
      "latin.csv": Buffer.from("input\ncaf\xe9\n", "latin1"),
      "book.xlsx": await workbook({ Notes: [["Read me"]], Cases: [["input"], ["a"]] }),
    });
    expect(await refused("broken.jsonl")).toContain("broken.jsonl line 2");
    expect(await refused("late.jsonl")).toMatch(/Case "last": checks\[0\].command: .*no code/);
    expect(await refused("q.csv")).toMatch(/no column that is recognised as the input.*--input q/);
    expect(await refused("latin.csv")).toContain("--encoding windows-1252");
    expect(await refused("book.xlsx", "--sheet", "Tests")).toContain('Its sheets are "Notes", "Cases"');
    expect(await refused("q.csv", "--project", "a/b")).toContain("a name cannot hold a slash");
    expect((await api.get("/api/projects")).items).toEqual([]);
    expect(await imported("q.csv", "--input", "q")).toMatchObject({ added: 1 });
  });

  test("an upload is previewed, mapped and imported, whatever its content type", async () => {
    const { upload, api, faq } = await start();
    await faq.add({ input: "a", expected: "old" }, { input: "kept" });
    const file = await upload("faq.csv", "question,prompt,answer\na,p,1\nb,q,2\n");
    const unsure = await api.post(`${file}/preview`, { dataset: "faq" });
    expect(unsure).toMatchObject({
      plan: null,
      ambiguous: ["input"],
      count: 2,
      rows: [
        ["a", "p", "1"],
        ["b", "q", "2"],
      ],
    });
    expect(unsure.error).toContain("more than one column that could be the input");

    const choices = { dataset: "faq", input: "question" };
    const { plan } = await api.post(`${file}/preview`, choices);
    expect(plan).toMatchObject({ added: 1, changed: 1, unchanged: 0, others: 1 });
    expect(plan.changes[0].fields).toContainEqual({ name: "expected", before: "old", after: "1" });
    expect((await faq.get()).version).toBe(1);
    expect(await api.post(`${file}/import`, { ...choices, author: "Grace" })).toEqual(plan);
    expect(await api.get(file)).toEqual({ stage: "saving", rows: 2, total: 2 });
    expect(await faq.get()).toMatchObject({ version: 2, cases: 3, author: "Grace" });
    await api.delete(file);
    expect((await api.request("POST", `${file}/import`, choices)).status).toBe(404);

    const traces = await upload(
      "t.jsonl",
      '{"inputs":{"question":"a","context":"b"},"outputs":{"answer":"c"}}',
    );
    const remapped = await api.post(`${traces}/preview`, { dataset: "new", input: "context" });
    expect(remapped).toMatchObject({
      mapping: { input: "context", expected: "expected" },
      plan: { added: 1 },
    });

    const book = await upload(
      "b.xlsx",
      await workbook({ Notes: [["Hi"]], Cases: [["input"], ["a"]] }),
      "application/json",
    );
    expect(await api.post(`${book}/preview`, { dataset: "new" })).toMatchObject({
      sheets: ["Notes", "Cases"],
      plan: null,
    });
    expect((await api.post(`${book}/preview`, { dataset: "new", sheet: "Cases" })).plan.added).toBe(1);
    expect((await upload("faq.docx", "input\na\n", "text/csv")).message).toContain("Cannot tell the format");
  });

  test("an upload may pass the limit of a request, but not that of an import", async () => {
    const { upload, api, url } = await start();
    const lines = Array.from({ length: 34 }, (_, id) => JSON.stringify({ id, input: "x".repeat(2 ** 20) }));
    const file = await upload("large.jsonl", lines.join("\n"));
    expect(await api.post(`${file}/import`, { dataset: "faq" })).toMatchObject({ added: 34 });
    expect(JSON.stringify(await api.get(`${P}/datasets/faq/cases`)).length).toBeLessThan(34_000);

    const huge = request(`${url}${P}/uploads?name=huge.csv`, {
      method: "POST",
      headers: { "content-length": 501 * 2 ** 20 },
    });
    huge.write("input\n");
    const [reply] = await once(huge, "response");
    huge.destroy();
    expect(reply.statusCode).toBe(413);
  });
});
