import { scannedPdf } from "../../attachments/files.ts";
import { NOTES } from "../../tools/support.ts";

const EVERY_CHECK = {
  equals: "It is 4.",
  contains: "is",
  contains_any: ["4", "four"],
  contains_all: ["It", "4"],
  starts_with: "It",
  ends_with: ".",
  regex: "\\d",
  number: "{{ expected }}",
  refusal: false,
  token_f1: "It is 4.",
  edit_distance: "It is 4!",
  bleu: "It is 4.",
  rouge: "It is 4.",
  similar: "Four.",
  is_json: true,
  contains_json: true,
  json_schema: { type: "object" },
  min_length: 2,
  max_length: 80,
  min_words: 1,
  max_words: 20,
  max_latency_ms: 600_000,
  max_cost: 1,
  tool_called: { name: "listNotes", arguments: { q: "hours" } },
  tool_order: ["listNotes"],
  tool_sequence: [],
  max_tool_calls: 1,
  retrieved: "hours",
  cites: true,
  module: "./check.mjs",
  command: "echo true",
  javascript: "output.length > 2",
  promptfoo_javascript: "output.includes('4')",
  promptfoo_python: "'4' in output",
  judge: "Is polite.",
  correct: true,
  relevant: true,
  grounded: true,
  relevant_context: true,
  unbiased: true,
  non_toxic: true,
  mentions: ["a number"],
  promptfoo_rubric: "Is polite.",
  step: "model",
  path: "total",
  extract: "is (.*)",
  group: [{ contains: "4", weight: 2 }, { not_contains: "sorry" }],
};

const common = { project: "maths", judge: { model: "judge" }, prices: { careful: { input: 1, output: 2 } } };

export const sums = (model) => ({
  ...common,
  name: "sums",
  cases: "sums.csv",
  apps: [{ name: "tutor", model, system_prompt: "You help with arithmetic.", prompt: "{{ question }}" }],
  checks: [{ number: "{{ expected }}" }, { name: "polite", judge: "Is polite.", only: { tags: ["easy"] } }],
  recordings: "replies.jsonl",
  gate: { baseline: "baseline.json", max_errors: 1 },
});

/** What a user keeps in git. The recordings, the baseline and the exports are added by Thumbwheel. */
export const usersFiles = (origin) => ({
  "thumbwheel.yaml": {
    providers: { local: { base_url: `${origin}/v1` } },
    prices: { judge: { input: 1, output: 1 } },
    hosts: [origin],
    secrets: ["WEBHOOK_SECRET"],
  },
  "sums.eval.yaml": sums("careful"),
  // With no id column, so that each way of making an id is kept: by input, by columns and by occurrence.
  "sums.csv": [
    "question,answer,tags,code",
    "2 + 2,4,easy,00501",
    "49 - 97,-48,,00502",
    "3 - 1,2,easy,00503",
    "3 - 1,2,easy,00504",
    "3 - 1,2,easy,00504",
    "1 / 0,0,,00505",
    "東京 or Zürich?,,,00506\n",
  ].join("\n"),
  "checks.eval.yaml": {
    ...common,
    cases: [{ id: "one", input: "2 + 2", expected: "4", context: "Two and two make four." }],
    apps: [{ name: "checked", model: "careful" }],
    checks: [
      ...Object.entries(EVERY_CHECK).map(([kind, value]) => ({ [kind]: value })),
      { name: "voted", judge: "Is short.", votes: 3, informational: true },
    ],
  },
  "apps.eval.yaml": {
    ...common,
    cases: [{ input: "2 + 2", old: { answer: "It is 4." }, checks: [{ contains: "4" }] }],
    apps: [
      { name: "backend", http: { url: "${SCRIPT_URL}/chat", output: "text" }, sources: ["hours.md"] },
      { name: "in-process", module: "./app.mjs" },
      { name: "any-language", command: "echo 4", version: "first" },
      { name: "last-week", recorded: "old.answer" },
      { name: "agent", model: "careful", apis: [{ url: "${SCRIPT_URL}", schema: "notes.json" }] },
      {
        name: "handbook",
        model: "careful",
        knowledge: [
          { name: "files", source: { files: ["hours.md"] }, rag_settings: { embedding_model: "meaning" } },
          { name: "site", source: { web: { urls: ["${SCRIPT_URL}/site"] } } },
          {
            name: "own",
            source: { text: "Lessons start at nine." },
            rag_settings: { index_url: "${SCRIPT_URL}/index", query_url: "${SCRIPT_URL}/search" },
          },
        ],
      },
    ],
  },
  "hours.md": "# Hours\n\nLessons start at nine. 2 + 2 is 4.\n",
  "notes.json": { ...NOTES, servers: [], paths: { "/notes": { get: NOTES.paths["/notes"].get } } },
  "shapes.eval.yaml": {
    ...common,
    repeats: 2,
    cases: [
      { input: { sum: [2, 2] } },
      { input: [{ role: "user", content: "2 + 2" }] },
      { turns: [{ input: "2 + 2", checks: [{ number: 4 }] }, { input: "3 - 1" }] },
      {
        input: "What do these say?",
        attachments: ["dot.png", "hours.md", { path: "scan.pdf", selected: false }],
      },
    ],
    apps: [{ name: "reader", model: "careful" }],
  },
  "dot.png": Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==",
    "base64",
  ),
  "scan.pdf": scannedPdf(),
});

/** Kept apart, as each command takes a new process while a workspace holds code. */
export const USERS_CODE = {
  "check.mjs":
    'export default ({ output }) => ({ passed: output.includes("4"), reason: "Looked for 4." });\n',
  "app.mjs": `export default (item, context) => {
  context.step({ kind: "other", name: "add", input: item.input, output: 4 });
  return { total: 4 };
};\n`,
};
