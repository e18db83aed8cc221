import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sourceList } from "../../server/knowledge/passages.ts";
import { scheduleOfEntry } from "../../server/knowledge/schedule.ts";
import { builtInSearch } from "../../server/knowledge/search/built-in.ts";
import { chunkDocuments, splitText } from "../../server/knowledge/search/chunks.ts";
import { selectDocuments } from "../../server/knowledge/search/selection.ts";
import { readFiles } from "../../server/knowledge/sources/files.ts";
import { readDocument } from "../../server/knowledge/sources/read-document.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { paragraph, wordFile } from "./support.ts";

function searchOver(documents, count = 1) {
  const search = builtInSearch({ chunking: { size: 2000, overlap: 20 }, count });
  const corpus = { hash: documents[0].name, load: async () => documents };
  return async (query, only) => (await search(corpus, query, only)).map(({ source }) => source);
}

describe("reading a document", () => {
  test("gives the same text whatever the line ends or byte-order mark", async () => {
    const { text } = await readDocument("a.md", Buffer.from("\ufeff# Café\r\n\r\nOpen daily.\r\n"));
    expect(text).toBe("# Café\n\nOpen daily.");
  });

  test("takes a page's words and table rows, in the encoding that it declares", async () => {
    const html =
      '<meta charset="windows-1252"><nav>Menu</nav><script>track()</script><h1>Café</h1>' +
      "<table><tr><td>Tea<td>£2<tr><td>Cake<td>£3</table>";
    const { text } = await readDocument("menu.HTML", Buffer.from(html, "latin1"));
    expect(text).toBe("Café\n\nTea | £2 |\nCake | £3 |");
  });

  test("reads a Word file's paragraphs and tables", async () => {
    const table = `<w:tbl><w:tr><w:tc>${paragraph("Days")}</w:tc><w:tc>${paragraph("25")}</w:tc></w:tr></w:tbl>`;
    const { text } = await readDocument("leave.docx", await wordFile(paragraph("Leave &amp; pay") + table));
    expect(text).toBe("Leave & pay\n\nDays | 25 |");
  });

  test.each([
    ["empty.txt", Buffer.from(" \n"), "has no text"],
    ["old.txt", Buffer.from("café", "latin1"), "is not UTF-8 text"],
    ["cut.pdf", Buffer.from("%PDF-1.7\nnothing"), "is damaged"],
    ["cut.docx", Buffer.from("PK\x03\x04nothing"), "is damaged"],
    ["huge.txt", Buffer.alloc(26 * 2 ** 20), "limit of 25 MB"],
  ])("says why %s gives nothing", async (name, bytes, reason) => {
    await expect(readDocument(name, bytes)).rejects.toThrow(reason);
  });
});

test("chunks keep to their size, cut no character in two, and lose no word", () => {
  const word = fc.constantFrom("a", "word", "end.", "\n\n", "# Head", "😀😀😀", "東京都");
  fc.assert(
    fc.property(
      fc.array(word, { size: "large" }),
      fc.constantFrom(" ", ""),
      fc.nat(25),
      (words, gap, overlap) => {
        const text = words.join(gap);
        const chunks = [...splitText(text, { size: 50, overlap })];
        expect(chunks.filter((chunk) => chunk.length > 50 || !chunk.isWellFormed())).toEqual([]);
        const bare = (some) => some.replace(/\s/g, "");
        if (overlap === 0) expect(bare(chunks.join(""))).toBe(bare(text));
      },
    ),
    { seed: 7, numRuns: 300 },
  );
  const text = "One two three four five six. Seven eight nine ten eleven twelve.";
  expect([...splitText(text, { size: 50, overlap: 12 })]).toEqual([
    "One two three four five six.",
    "five six. Seven eight nine ten eleven twelve.",
  ]);
});

test("the search finds stems, accents, identifiers and Japanese, and takes any query as text", async () => {
  const find = searchOver([
    { name: "people.md", text: "Müller approves refunds." },
    { name: "client.ts", text: "const maxRetryCount = 3;" },
    { name: "ja.txt", text: "本社は東京にあります。" },
  ]);
  expect(await find("Who is muller?")).toEqual(["people.md"]);
  expect(await find("refunding")).toEqual(["people.md"]);
  expect(await find("How many retries?")).toEqual(["client.ts"]);
  expect(await find("東京はどこ")).toEqual(["ja.txt"]);
  expect(await find('" * AND NEAR( -')).toEqual([]);
  expect(await find("refunds", new Set(["ja.txt"]))).toEqual(["ja.txt"]);
});

test("documents are selected by path, file, folder or entry, as a list or a cell", () => {
  const entries = [
    { name: "HR", documents: ["docs/hr/leave.md", "docs/hr/pay, 2026.pdf"] },
    { name: "site", documents: ["http://example.test/faq"] },
  ];
  const select = (value) => selectDocuments(value, entries)?.flatMap((names) => [...names]);
  expect(select(" Leave.MD; faq ")).toEqual(["docs/hr/leave.md", "http://example.test/faq"]);
  expect(select("pay, 2026.pdf")).toEqual(["docs/hr/pay, 2026.pdf"]);
  expect(select('["./docs/hr/"]')).toEqual(select(["hr"]));
  expect([select(""), select([]), select(null)]).toEqual([undefined, undefined, undefined]);
  expect(() => select("docs/hr/leve.md")).toThrow('Did you mean "docs/hr/leave.md"?');
});

test("only the sources that an answer cites are listed", () => {
  const passages = [{ source: "a.md" }, { source: "b.pdf", page: 3 }];
  expect(sourceList("Yes [2]. Use `rows[1]`, not [9].", passages)).toBe("\n\nSources:\n- [2] b.pdf, page 3");
  expect(sourceList("Yes.", passages)).toBe("");
});

test("a schedule gives the next refresh, and at most one an hour", () => {
  const next = (refresh_schedule) =>
    scheduleOfEntry({ source: { web: {} }, refresh_schedule })(new Date("2026-03-01T10:20Z")).toISOString();
  expect(next("@hourly")).toBe("2026-03-01T11:00:00.000Z");
  expect(next("@every 1h30m")).toBe("2026-03-01T11:50:00.000Z");
  expect(next("0 6 * * *")).toBe("2026-03-02T06:00:00.000Z");
  expect(next("0 1/6 * * *")).toBe("2026-03-01T13:00:00.000Z");
  expect(next("CRON_TZ=Asia/Tokyo 0 6 * * *")).toBe("2026-03-01T21:00:00.000Z");
  for (const often of ["@every 59m", "0,30 9 * * 1"]) expect(() => next(often)).toThrow("60 minutes");
  expect(() => next("sometimes")).toThrow("not a schedule");
});

describeWithReferenceData("public data", () => {
  test("PDFs from five producers are read by page, and the scan is reported", async () => {
    const { documents, skipped } = await readFiles(["*.pdf"], referencePath("pdf"));
    expect(documents.map(({ pages }) => pages.length)).toEqual([1, 1, 1, 3, 4]);
    expect(skipped).toEqual([
      { name: "grayscale-image.pdf", reason: expect.stringContaining("has no text") },
    ]);
    expect(await searchOver(documents)("Is beautiful better than ugly?")).toEqual([
      "google-doc-document.pdf",
    ]);
    const chunks = chunkDocuments(documents, { size: null, overlap: 0 });
    expect(chunks.find(({ content }) => content.includes("Belgium"))).toMatchObject({ page: 3 });
  });

  test("XQuAD's questions find their paragraphs with no model", async () => {
    const { data } = JSON.parse(readFileSync(referencePath("xquad", "xquad.en.json"), "utf8"));
    const paragraphs = data.flatMap((article) => article.paragraphs);
    const find = searchOver(
      paragraphs.map(({ context }, index) => ({ name: `p${index}`, text: context })),
      5,
    );
    const ranks = [];
    for (const [index, { qas }] of paragraphs.entries())
      for (const { question } of qas) ranks.push((await find(question)).indexOf(`p${index}`));
    expect(ranks).toHaveLength(1190);
    expect(ranks.filter((rank) => rank === 0).length / 1190).toBeGreaterThanOrEqual(0.92);
    expect(ranks.filter((rank) => rank >= 0).length / 1190).toBeGreaterThanOrEqual(0.98);
  });
});
