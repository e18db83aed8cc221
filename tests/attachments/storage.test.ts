import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { P, servedWorkspace, suiteOf } from "../datasets/support.ts";
import { createWorkspace, describeOnBothDatabases, parseLines } from "../support/workspace.ts";
import { FORM, GUIDE, HTML, NOTE, SVG, sha256, upload } from "./files.ts";

const LIMIT = 25 * 1024 * 1024;
const marksOf = ({ attachments = [] }) =>
  attachments.map(({ name, selected }) => (selected ? name : `(${name})`));

describeOnBothDatabases("attachments", (database) => {
  test("are stored once by content, served byte for byte, and never as something that runs", async () => {
    const files = {
      "note.png": NOTE,
      "scans/copy.jpg": NOTE,
      "guide, 2nd.pdf": GUIDE,
      "cases.csv": 'input,Attachments\na,note.png\nb,note.png; scans\\copy.jpg\nc,"guide, 2nd.pdf"\nd,\n',
    };
    const { ok, url, api, query, dataset } = await servedWorkspace({ database, files });
    await ok("import", "cases", "cases.csv", "--dataset", "pages");
    const again = await upload(url, "again.png", NOTE);

    const cases = await dataset("pages").cases();
    expect(cases.map(marksOf)).toEqual([["note.png"], ["note.png", "copy.jpg"], ["guide, 2nd.pdf"], []]);
    expect(cases[1].attachments[1].type).toBe("image/png");
    expect(again.body).toEqual({ name: "again.png", hash: sha256(NOTE), type: "image/png", selected: true });
    expect(await query("select type from attachments order by type")).toEqual([
      { type: "application/pdf" },
      { type: "image/png" },
    ]);

    const served = [
      ["note.png", NOTE, "image/png"],
      ["guide.pdf", GUIDE, "application/pdf"],
      ["page.html", HTML, "text/plain; charset=utf-8"],
      ["drawing.svg", SVG, "text/plain; charset=utf-8"],
      ["disguised.png", HTML, "text/plain; charset=utf-8"],
    ];
    for (const [name, content, type] of served) {
      const { hash } = (await upload(url, name, content)).body;
      const response = await fetch(`${url}${P}/attachments/${hash}`);
      expect(sha256(Buffer.from(await response.arrayBuffer()))).toBe(sha256(content));
      expect(Object.fromEntries(response.headers)).toMatchObject({
        "content-type": type,
        "content-disposition": "attachment",
        "x-content-type-options": "nosniff",
        "content-security-policy": expect.stringMatching(/^sandbox; default-src 'none'/),
      });
    }

    // Another project neither serves the file nor takes a case that points at it.
    await upload(url, "form.png", FORM, "other");
    const other = "/api/projects/other";
    expect((await api.request("GET", `${other}/attachments/${sha256(NOTE)}`)).status).toBe(404);
    const stray = await api.request("POST", `${other}/datasets/d/cases`, {
      cases: [{ attachments: [again.body] }],
    });
    expect(stray.body.error.message).toMatch(/attaches again\.png, which this project does not hold/);
  });

  test("may have 25 MB and no more", async () => {
    const [fits, over] = [Buffer.alloc(LIMIT, "a"), Buffer.alloc(LIMIT + 1, "a")];
    const files = {
      "over.txt": over,
      "cases.jsonl": [{ input: "a" }, { input: "b", attachments: "over.txt" }],
    };
    const { url, run, query } = await servedWorkspace({ database, files });

    // A stream declares no length.
    for (const body of [over, new Blob([over]).stream()]) {
      expect(await upload(url, "over.txt", body)).toMatchObject({
        status: 413,
        body: { error: { message: expect.stringContaining("over.txt is larger than the limit of 25 MB") } },
      });
    }
    const { status, stderr } = await run(["import", "cases", "cases.jsonl", "--dataset", "big"]);
    expect(status).toBe(2);
    expect(stderr).toMatch(/line 2, column "attachments": over\.txt is larger than the limit of 25 MB/);
    expect(await query("select hash from attachments")).toEqual([]);

    const { hash } = (await upload(url, "fits.txt", fits)).body;
    const response = await fetch(`${url}${P}/attachments/${hash}`);
    expect(fits.equals(Buffer.from(await response.arrayBuffer()))).toBe(true);
  });

  test("survive an export and an import into another project, in every format", async () => {
    const cases = [
      { input: "same name", attachments: ["a/page.png", "b/page.png"] },
      {
        input: "some",
        attachments: ["guide.pdf", { path: "notes.txt", name: "Q: ü, 1?.txt", selected: true }],
      },
      { input: "none selected", attachments: [{ path: "guide.pdf", selected: false }] },
      { attachments: "a/page.png" },
      { input: "plain" },
    ];
    const files = {
      "a/page.png": NOTE,
      "b/page.png": FORM,
      "guide.pdf": GUIDE,
      "notes.txt": "Notes",
      "cases.jsonl": cases,
    };
    const { ok, write, api, path } = await servedWorkspace({ database, files });
    await ok("import", "cases", "cases.jsonl", "--dataset", "d");
    const exported = (project) => api.get(`/api/projects/${project}/datasets/d/export`);
    const original = await exported("default");
    expect(parseLines(original).map(marksOf).slice(1, 3)).toEqual([
      ["(guide.pdf)", "Q: ü, 1?.txt"],
      ["(guide.pdf)"],
    ]);

    await Promise.all(
      ["jsonl", "csv", "xlsx"].map(async (format) => {
        write(`${format}/attachments/guide.pdf`, "Someone else's file");
        await ok("export", "dataset", "d", "--project", "default", "--out", `${format}/d.${format}`);
        await ok("import", "cases", `${format}/d.${format}`, "--dataset", "d", "--project", format);
        expect(await exported(format)).toBe(original);
        expect(readFileSync(path(format, "attachments/guide.pdf"), "utf8")).toBe("Someone else's file");
      }),
    );

    // A download holds references, which its own project follows.
    write("download.jsonl", original);
    await ok("import", "cases", "download.jsonl", "--dataset", "d");
    expect(await api.get(`${P}/datasets/d`)).toMatchObject({ version: 1 });
  });

  test("are pulled into the suite's folder, and an old run keeps the file that it saw", async () => {
    const files = {
      "s.yaml": suiteOf("cases.csv"),
      "cases.csv": "input,attachments\na,pages/note.png\nb,\n",
      "pages/note.png": NOTE,
    };
    const { ok, run, url, api, read, write, path, ...workspace } = await servedWorkspace({ database, files });
    const [first] = (await ok("run", "s.yaml", "--json")).json.runs;
    const dataset = workspace.dataset("s");
    const note = (await dataset.cases())[0].attachments[0];
    const guide = (await upload(url, "guide.pdf", GUIDE)).body;
    await dataset.edit("a", { attachments: [note, { ...guide, selected: false }] });
    await dataset.add({ input: "c", attachments: [(await upload(url, "form.png", FORM)).body] });

    await ok("pull", "s.yaml");
    expect(read("cases.csv")).toMatch(
      /^a,.*pages\/note\.png.*attachments\/guide\.pdf.*\nb,\nc,attachments\/form\.png\n$/m,
    );
    expect(existsSync(path("attachments/note.png"))).toBe(false);
    const env = { THUMBWHEEL_DB: "fresh.db" };
    await run(["run", "s.yaml"], { env });
    expect(parseLines((await run(["export", "dataset", "s"], { env })).stdout)).toEqual(
      await dataset.cases(),
    );

    write("pages/note.png", FORM);
    const [second] = (await ok("run", "s.yaml", "--json")).json.runs;
    const id = await dataset.idOf("a");
    const hashIn = async (run) => (await api.get(`${P}/runs/${run.id}/case?id=${id}`)).attachments[0].hash;
    expect([await hashIn(first), await hashIn(second)]).toEqual([sha256(NOTE), sha256(FORM)]);
  });
});

test("a file that cannot be attached stops the import, with its line and the cause", async () => {
  const faults = [
    ["gone.png", /Cannot read gone\.png: there is no such file/],
    ["folder", /folder is not a file/],
    ["empty.txt", /empty\.txt is empty/],
    ["report.docx", /report\.docx is not a kind of file that can be attached/],
    ["https://example.invalid/a.png", /is an address, and only files can be attached/],
    [{ path: "note.png", selcted: false }, /selcted/],
  ];
  const files = {
    "note.png": NOTE,
    "folder/a.txt": "a",
    "empty.txt": "",
    "report.docx": Buffer.from("PK\x03\x04\0\0"),
  };
  const { run, write } = await createWorkspace({ files });
  await Promise.all(
    faults.map(async ([attachments, message], n) => {
      write(`${n}.jsonl`, [{ attachments: "note.png" }, { attachments }]);
      const { status, stderr } = await run(["import", "cases", `${n}.jsonl`, "--dataset", "d"], {
        env: { THUMBWHEEL_DB: `${n}.db` },
      });
      expect(status).toBe(2);
      expect(stderr).toContain('line 2, column "attachments"');
      expect(stderr).toMatch(message);
    }),
  );
});

test("an upload cannot name a path: not in a file of cases, nor as a file's name", async () => {
  const { url, api, path } = await servedWorkspace({ files: { "private.txt": "Private" } });
  const body = JSON.stringify({ input: "a", attachments: path("private.txt") });
  const { id } = await (await fetch(`${url}${P}/uploads?name=cases.jsonl`, { method: "POST", body })).json();
  const imported = await api.request("POST", `${P}/uploads/${id}/import`, { dataset: "d" });
  expect(imported.body.error.message).toMatch(/private\.txt did not come with the upload/);

  for (const name of ["../up.txt", "..\\up.txt", "..", ""])
    expect((await upload(url, name, "a")).status).toBe(400);

  const form = new FormData();
  form.append("file", new Blob(["Notes"]));
  expect((await upload(url, "notes.txt", form)).body.error.message).toMatch(/whole body, not in a form/);
});
