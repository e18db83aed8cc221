import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGzip } from "node:zlib";
import { LIMITS, MB } from "../../shared/limits.ts";
import {
  paragraph,
  repeated,
  SHEET_END,
  SHEET_START,
  textCell,
  WORD_END,
  WORD_START,
  WORKBOOK,
  wordFile,
  zipOf,
} from "./archives.ts";
import { P } from "./site.ts";

const FAR = 4;
const GZIP = { "content-encoding": "gzip" };

const gzipped = (pieces) => buffer(Readable.from(pieces).pipe(createGzip({ level: 1 })));
const whole = (pieces) => Buffer.concat([...pieces]);
const words = (bytes) => "lorem ipsum ".repeat(bytes / 12);
const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;
const logsOf = (count, bytes) =>
  JSON.stringify({ logs: Array.from({ length: count }, () => ({ input: words(bytes - 100) })) });

function* numbered(start, count, rowOf, end = "") {
  yield Buffer.from(start);
  for (let from = 0; from < count; from += 100)
    yield Buffer.from(
      Array.from({ length: Math.min(100, count - from) }, (_, at) => rowOf(from + at)).join(""),
    );
  yield Buffer.from(end);
}

/** A body that is an iterator is sent in chunks, with no stated length. */
const post = (path, body, headers) => async (client) =>
  client.post(path.startsWith("/") ? path : `${P}/${path}`, await body(), headers);
const upload = (name, content) => async (client) => client.importCases(name, await content());
const command = (noun, name, content) => async (client) => client.importFile(noun, name, await content());
const workbook = (parts) => upload("cases.xlsx", () => zipOf({ ...WORKBOOK, ...parts() }));
const word = (piece, bytes) =>
  post("knowledge/documents?name=a.docx", () => wordFile(repeated(WORD_START, piece, bytes, WORD_END)));

const DEEP_BODIES = {
  logs: (value) => `{"logs":[{"input":${value}}]}`,
  "datasets/deep/cases": (value) => `{"cases":[{"input":${value}}]}`,
  "apps/desk/versions": (value) =>
    `{"definition":{"model":"m","examples":[{"input":${value},"output":"a"}]}}`,
  "api-operations": (value) => `{"schema":{"paths":{},"info":${value}}}`,
  "/v1/chat/completions": (value) =>
    `{"model":"desk@1","messages":[{"role":"user","content":"Hi","extra":${value}}]}`,
};
const DEEP_FILES = {
  "cases.jsonl": (value) => `{"input":${value}}`,
  "cases.json": (value) => `[{"input":${value}}]`,
  "cases.yaml": (value) => `- input: ${value}`,
};
const yamlCase = (at) => `- input: q${at}\n  expected: a\n`;
const kilobyteRow = (at) => `${at},${words(1000)}\n`;

/** By limit: what is tried, how, and the words that its refusal must hold. One without them must be accepted. */
export const TRIALS = {
  request: [
    ["31.9 MB", post("logs", () => logsOf(32, MB - 3000))],
    ["31.9 MB as gzip", post("logs", () => gzipped([logsOf(32, MB - 3000)]), GZIP)],
    ["128 MB", post("logs", () => whole(repeated("", " ", FAR * LIMITS.requestBytes))), /32 MB/],
    ["2 GB in chunks", post("logs", () => repeated("", " ", 2048 * MB)), /32 MB/],
    ["512 MB as gzip", post("logs", () => gzipped(repeated("", " ", 512 * MB)), GZIP), /32 MB/],
    [
      "512 MB of traces as gzip",
      post("/v1/traces", () => gzipped(repeated("", " ", 512 * MB)), GZIP),
      /32 MB/,
    ],
  ],
  log: [
    ["just under 8 MB", post("logs", () => logsOf(1, LIMITS.logBytes))],
    ["31 MB", post("logs", () => logsOf(1, 31 * MB)), /8 MB/],
    [
      "a row of 499 MB in a file",
      command("logs", "logs.jsonl", () => repeated('{"input":"', "a", 499 * MB, '"}')),
      /limit/,
    ],
  ],
  attachment: [
    ["25 MB", post("attachments?name=a.txt", () => Buffer.alloc(LIMITS.attachmentBytes, "a "))],
    ["31 MB in chunks", post("attachments?name=a.txt", () => repeated("", "a ", 31 * MB)), /25 MB/],
    ["2 GB in chunks", post("attachments?name=a.txt", () => repeated("", "a ", 2048 * MB)), /(25|32) MB/],
  ],
  nesting: [
    ...Object.entries(DEEP_BODIES).flatMap(([path, bodyOf]) => [
      [`95 deep to ${path}`, post(path, () => bodyOf(nested(95)))],
      [`100,000 deep to ${path}`, post(path, () => bodyOf(nested(100_000))), /100 levels/],
    ]),
    ...Object.entries(DEEP_FILES).flatMap(([name, textOf]) => [
      [`95 deep in ${name}`, upload(name, () => textOf(nested(95)))],
      [`100,000 deep in ${name}`, upload(name, () => textOf(nested(100_000))), /100 levels/],
    ]),
    ["15,000,000 deep", post("logs", () => DEEP_BODIES.logs(nested(15e6))), /100 levels/],
  ],
  "import, over": [
    [
      "2 GB in chunks",
      upload("cases.csv", () => repeated("input\n", "a\n", FAR * LIMITS.importBytes)),
      /500 MB/,
    ],
    ["one CSV cell of 499 MB", upload("cases.csv", () => repeated('input\n"', "a", 499 * MB, '"')), /limit/],
    ["one JSON text of 499 MB", upload("cases.json", () => repeated('["', "a", 499 * MB, '"]')), /limit/],
    [
      "4,000,000 rows",
      upload("cases.csv", () => numbered("input\n", 4e6, (at) => `q${at}\n`)),
      /1,000,000 rows/,
    ],
  ],
  workbook: [
    [
      "a sheet that unpacks to 1 GB",
      workbook(() => ({ "xl/sheet.xml": repeated(SHEET_START, " ", 1024 * MB, SHEET_END) })),
      /500 MB/,
    ],
    [
      "one cell of 499 MB",
      workbook(() => ({
        "xl/sheet.xml": repeated(
          `${SHEET_START}<row><c t="inlineStr"><is><t>`,
          "a",
          499 * MB,
          `</t></is></c></row>${SHEET_END}`,
        ),
      })),
      /limit/,
    ],
    [
      "a shared text of 1 MB in 20,000 rows",
      workbook(() => ({
        "xl/strings.xml": `<sst><si><t>${words(MB)}</t></si></sst>`,
        "xl/sheet.xml": numbered(
          SHEET_START,
          20_000,
          (at) => `<row>${textCell(at)}<c t="s"><v>0</v></c></row>`,
          SHEET_END,
        ),
      })),
      /500 MB/,
    ],
    [
      "tags nested 100,000,000 deep",
      workbook(() => ({ "xl/sheet.xml": repeated(SHEET_START, "<a>", 300 * MB) })),
      /limit/,
    ],
  ],
  "Word file": [
    ["one that unpacks to 512 MB", word(paragraph("Nine to five."), 512 * MB), /unpacks to more/],
    ["98,000 paragraphs", word(paragraph("Nine to five."), 98_000 * paragraph("Nine to five.").length)],
    ["49 MB of empty paragraphs", word("<w:p/>", 49 * MB), /limit/],
  ],
  YAML: [
    ["95,000 cases", upload("cases.yaml", () => numbered("", 95_000, yamlCase))],
    ["19 MB of cases", upload("cases.yaml", () => numbered("", 600_000, yamlCase)), /500,000/],
    [
      "a suite of 30 MB",
      post("suites/import", () => JSON.stringify({ name: "a.yaml", text: "- a\n".repeat(6e6) })),
      /limit|at most|too big/i,
    ],
  ],
  "import, under": [
    ["499 MB", command("cases", "cases.csv", () => numbered("id,input\n", (499 * MB) / 1004, kilobyteRow))],
    ["1,000,000 rows", upload("cases.csv", () => numbered("input\n", LIMITS.importRows, (at) => `q${at}\n`))],
  ],
};
