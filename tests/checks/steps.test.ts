import { expect, test } from "vitest";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { suiteWorkspace } from "../support/suites.ts";
import { verdict } from "./support.ts";

const steps = [
  { kind: "model", name: "planner", output: { message: { content: "Search for flights." } } },
  {
    kind: "retrieval",
    name: "notes",
    output: [
      { id: "note-12", content: "Allergic to penicillin since 2019." },
      { id: 7, source: "https://example.com/docs/fares.md", text: "Fares rise on Fridays." },
      "Bags fly free.",
    ],
  },
  { kind: "tool", name: "search", input: { city: "Oslo", seats: 2 }, output: { found: 3 } },
  { kind: "tool", name: "search", input: '{"city": "Rome"}' },
  { kind: "tool", name: "book", input: { city: "Rome" }, error: "sold out" },
];
const search = (values) => ({ name: "search", arguments: values });

test.each([
  [{ tool_called: "book" }, "pass: called book"],
  [{ tool_called: "pay" }, "fail: did not call pay; it called search and book"],
  [{ tool_called: ["book", "book"] }, "fail: did not call book often enough"],
  [{ tool_called: search({ seats: "{{ seats }}" }) }, 'pass: called search {"seats":"2"}'],
  [{ tool_called: ["search", search({ city: "Oslo" })] }, 'pass: called search and search {"city":"Oslo"}'],
  [
    { tool_called: search({ city: "Oslo" }), match_arguments: "exact" },
    'fail: did not call search {"city":"Oslo"}; it called search {"city":"Rome"}',
  ],
  [{ tool_called: "{{ cell }}" }, "pass: called search and book"],
  [{ tool_called: "{{ expected }}" }, "skip"],
  [{ not_tool_called: ["pay", "book"] }, "fail: called book, which is not allowed"],
  [{ not_tool_called: ["pay", "refund"] }, "pass: did not call pay or refund"],
  [{ tool_order: ["search", "book"] }, "pass: called search, then book"],
  [{ tool_order: ["book", "search"] }, "fail: did not call search after book"],
  [{ tool_sequence: ["search", "book"] }, "fail: call 2 was search, expected book"],
  [{ tool_sequence: ["search", "book"], tools: ["book", "pay"] }, "pass: called book"],
  [{ tool_sequence: [] }, "fail: call 1 was search, expected no such call"],
  [{ max_tool_calls: 2 }, "fail: made 3 tool calls, over the limit of 2 tool calls"],
  [{ max_tool_calls: 2, tools: "search" }, "pass: made 2 tool calls"],
  [
    { retrieved: ["NOTE-12", 7, "fares.md", "bags fly"] },
    'pass: retrieved "NOTE-12", "7", "fares.md" and "bags fly"',
  ],
  [{ retrieved: ["note-1", 2019] }, 'fail: did not retrieve "note-1" or "2019"'],
  [{ retrieved: 7, top: 1 }, 'fail: did not retrieve "7"'],
  [{ not_retrieved: ["note-3", "penicillin"] }, 'fail: retrieved "penicillin", which is not allowed'],
  [{ step: "planner", starts_with: "Search" }, 'pass: starts with "Search"'],
  [{ step: "retrieval", contains: "Fridays" }, 'pass: contains "Fridays"'],
  [{ step: "book", not_contains: "x" }, 'fail: the step "book" failed: sold out'],
  [{ step: "rerank" }, 'fail: there was no step "rerank"'],
])("%j", async (check, result) => {
  expect(await verdict(check, "Done.", { steps, seats: "2", cell: "search, book" })).toBe(result);
});

test.each([
  [true, "It is risky [1, 3].", "pass: cites note-12 and [3]"],
  [true, "See https://example.com/docs/fares.md.", "pass: cites 7"],
  [true, "It is risky [1][4].", "fail: cites [4], which was not retrieved"],
  [
    true,
    "See note-12 and https://example.com/x",
    'fail: cites "https://example.com/x", which was not retrieved',
  ],
  [true, "Use `rows[9]` [1].", "pass: cites note-12"],
  [true, "I counted 7.", "fail: cites no retrieved document"],
  [["note-12", "fares.md"], "Risky [1], and dear (fares.md).", 'pass: cites "note-12" and "fares.md"'],
  ["note-1", "See note-12.", 'fail: does not cite "note-1"'],
])("cites %j in %j", async (cites, output, result) => {
  expect(await verdict({ cites }, output, { steps })).toBe(result);
});

test("an answer made of chat messages gives its tool calls as steps, once", async () => {
  const call = { id: "1", function: { name: "refund", arguments: '{"order": 7}' } };
  const messages = [
    { role: "assistant", tool_calls: [call] },
    { role: "tool", tool_call_id: "1", content: "Refunded." },
  ];
  const app = `export default ({ said }, { step }) => {
    step({ kind: "tool", name: "refund", input: { order: 7 }, output: "Refunded." });
    return said;
  };`;
  const suite = {
    cases: [messages, { messages }, JSON.stringify(messages)].map((said, id) => ({ input: `${id}`, said })),
    apps: [{ recorded: "said" }, { module: "./app.mjs" }],
    checks: [
      { tool_sequence: [{ name: "refund", arguments: { order: 7 } }] },
      { step: "refund", equals: "Refunded." },
    ],
  };
  const workspace = await suiteWorkspace(suite, { files: { "app.mjs": app } });
  expect((await workspace.runSuite()).json.runs.map(({ passed }) => passed)).toEqual([3, 3]);
});

describeWithReferenceData("tau-bench airline", () => {
  test("the tool checks give the counts computed from its 200 trajectories", async () => {
    const cases = referencePath("tau-bench-airline", "gpt-4o-airline.json");
    const actions = "{{ info.task.actions }}";
    const writes = ["book_reservation", "cancel_reservation", "send_certificate"].concat(
      ["baggages", "flights", "passengers"].map((part) => `update_reservation_${part}`),
    );
    const checks = [
      ...["tool_sequence", "tool_order", "tool_called"].flatMap((kind) =>
        ["none", "exact"].map((mode) => ({ [kind]: actions, match_arguments: mode })),
      ),
      { tool_sequence: actions, match_arguments: "exact", tools: writes },
    ].map((check, index) => ({ ...check, name: String(index) }));
    const workspace = await suiteWorkspace({ cases, apps: [{ recorded: "traj" }], checks });

    const counts = checks.map(() => [0, 0]);
    for (const { scores, columns } of await workspace.results())
      for (const { name, passed } of scores) if (passed) counts[name][1 - columns.reward]++;
    // Rows that pass with a reward of 1, and with a reward of 0.
    expect(counts.map(String)).toEqual(["13,1", "12,0", "63,50", "57,19", "64,50", "57,19", "74,3"]);
  });
});
