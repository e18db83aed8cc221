import fc from "fast-check";
import { expect, test } from "vitest";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { everyPage, P, serveLogs } from "./support.ts";

const scored = (value) => [{ name: "helpful", value }];
const LOGS = [
  {
    id: "a",
    createdAt: "2026-03-01T00:30:00Z",
    input: "I want a Refund for order 4417",
    output: "Herr Müller will call you.",
    app: "support",
    version: "abc123",
    userId: "ann",
    latencyMs: 900,
    metadata: { plan: "pro", seats: 12, trial: true, tags: ["vip"], "A/B arm": "x" },
    scores: scored(0),
  },
  {
    id: "b",
    createdAt: "2026-03-02T12:00:00+02:00",
    input: [{ role: "user", content: "明日の東京の天気は?" }],
    output: 'He said "sunny".\nBring a hat',
    app: "support",
    version: 2,
    latencyMs: 100,
    metadata: { plan: "pro", seats: 3, trial: false, geo: { city: "Kyoto" } },
    scores: scored(1),
  },
  { id: "c", input: { question: "2 * 3 AND more" }, error: "Timed out", metadata: { plan: "pro" } },
  {
    id: "d-0123456789",
    input: "refunds in 京都 and 東北",
    output: "No",
    metadata: { plan: "free", seats: "many" },
  },
];
const D = "d-0123456789";

const SEARCHES = {
  refund: `a ${D}`,
  "REFUND order": "a",
  "refund*": `a ${D}`,
  "4417?": "a",
  Müller: "a",
  "mu\u0308ller": "a",
  MULLER: "a",
  東京: "b",
  東: `b ${D}`,
  東京の天気: "b",
  '"': "b",
  "*": "c",
  AND: `c ${D}`,
  '"a refund"': "a",
  '"refund a"': "",
  bring: "b",
  kyoto: "b",
  ann: "a",
  timed: "c",
  user: "",
  [D]: D,
  "NEAR(a b) OR ' & !:\\ %": "",
  "\u0000": "",
};

const FILTERS = {
  'score < 0.5 and "refund" in input': "a",
  "helpful = 0": "a",
  "scores.helpful >= 0": "a b",
  "0.5 < helpful": "b",
  "not helpful < 0.5": `b c ${D}`,
  "helpful is null": `c ${D}`,
  'Plan == "free" OR seats > 10 AND trial': `a ${D}`,
  '(plan = "free" or seats > 10) and trial = true': "a",
  "seats != 3": `a c ${D}`,
  "seats in [3, 12]": "a b",
  "plan not in ('pro', 'team')": D,
  '"vip" in tags': "a",
  'metadata.tags[0] = "vip"': "a",
  'metadata["A/B arm"] = “x”': "a",
  'geo.city = "Kyoto"': "b",
  'input.question contains "and"': "c",
  '"MÜLLER" in response': "a",
  '"\\"sunny\\"" in output': "b",
  '"%" in input': "",
  'output = "No"': D,
  error: "c",
  "not error and latency_ms < 500.5": "b",
  'app = "support" and version = 2': "b",
  'version = "abc123"': "a",
  'createdAt < "2026-03-02 10:00:01" and createdAt >= "2026-03-02"': "b",
  'createdAt = "2026-03-01"': "a",
  'createdAt <= "2026-03-01"': "a",
  'createdAt > "2026-03-01" and createdAt <= "9999-12-31"': `b c ${D}`,
  'createdAt > ago("1h")': `c ${D}`,
  'feedback = "down"': "a",
  flagged: "b",
  "metadata.absent = 1": "",
  'userId = "x\'; --"': "",
};

const SLIPS = {
  "scroe < 1": 'no log has a field "scroe". Did you mean "score"?',
  "plan = pro": 'put text in quotes, as in = "pro"',
  "refund in input": 'as in "refund" in input',
  '"refund"': 'such as "refund" in input',
  'plan = "pro': "unclosed quote",
  "(score < 1": "unclosed (",
  "score <": "expected expression after <",
  "score < 1 and": "and",
  "score < 1 adn error": 'Did you mean "and"?',
  "score < 1 seats > 2": "seats is out of place",
  "0 < score < 1": 'join two comparisons with "and"',
  'cost > "high"': "cost is a number",
  'createdAt > "yesterday"': "is not a time",
  'feedback = "thumbs_down"': "feedback is up or down",
  "len(input) > 3": "field",
  [`${"(".repeat(1500)}error`]: "too many parts",
};

const anyOf = (words) => fc.constantFrom(...words.split(" "));
const ODD_COMPARISON = fc.tuple(
  anyOf(
    'input input[99999999999] metadata[""] metadata["\\u0000\\""] seats.0 score cost version day createdAt flagged scores id.x 1',
  ),
  fc.constantFrom("=", "!=", "<", ">=", "in", "not in", "contains", ""),
  anyOf(
    '1e999 -0.5 true null "" "\\u0000" "\\ud83d" "0000-01-01" [] [1,"a",null] [[1]] ago("1") output a?b:c',
  ),
);

describeOnBothDatabases("stored logs", (database) => {
  test("can be searched, filtered, sorted and grouped", async () => {
    const suite = {
      project: "shop",
      cases: [{ input: "refund", old: "Yes" }],
      apps: [{ recorded: "old" }],
      checks: [{ equals: "No" }],
    };
    const { api, workspace, send, found, list } = await serveLogs({
      database,
      files: { "s.eval.yaml": suite },
    });
    await send(LOGS);
    await api.post("/api/projects/other/logs", { logs: [{ id: "elsewhere", input: "refund" }] });
    await api.post(`${P}/feedback`, { logId: "a", verdict: "down" });
    await api.post(`${P}/flags`, { logId: "b" });
    await workspace.run(["run", "s.eval.yaml"]);

    expect(await found({})).toBe(`a b c ${D}`);
    expect((await list()).items.slice(2)).toMatchObject([
      { feedback: null, flagged: true },
      { feedback: "down", flagged: false },
    ]);
    for (const [q, ids] of Object.entries(SEARCHES)) expect.soft(await found({ q }), q).toBe(ids);
    for (const [filter, ids] of Object.entries(FILTERS))
      expect.soft(await found({ filter }), filter).toBe(ids);
    for (const [filter, hint] of Object.entries(SLIPS)) {
      const { status, body } = await api.request("GET", `${P}/logs?${new URLSearchParams({ filter })}`);
      expect.soft([status, body.error?.message], filter).toEqual([400, expect.stringContaining(hint)]);
    }

    for (const parts of fc.sample(ODD_COMPARISON, { seed: 1, numRuns: 150 })) {
      const filter = parts.join(" ");
      const { status } = await api.request("GET", `${P}/logs?${new URLSearchParams({ filter })}`);
      expect.soft(status, filter).toBeOneOf([200, 400]);
    }

    const ofRuns = await list({ source: "runs", q: "refund", filter: "equals = 0 and run = 1" });
    expect(ofRuns.items).toMatchObject([
      { app: "old", output: "Yes", scores: [{ name: "equals", passed: false }] },
    ]);
    expect(await workspace.query("select rowid from log_words")).toHaveLength(LOGS.length + 1);

    const sorted = async (sort) =>
      (await everyPage(api, `${P}/logs`, { sort, limit: 1 })).map(({ id }) => id).join(" ");
    expect(await sorted("createdAt")).toBe(`a b c ${D}`);
    expect(await sorted("-helpful")).toBe(`b a ${D} c`);
    expect(await sorted("metadata.seats")).toBe(`b a ${D} c`);

    const groups = (query) => everyPage(api, `${P}/log-groups`, { ...query, limit: 1 });
    expect(await groups({ by: "plan" })).toMatchObject([
      {
        value: "pro",
        count: 3,
        errors: 1,
        means: { "scores.helpful": { mean: 0.5, count: 2 }, latencyMs: { mean: 500 } },
      },
      { value: "free", count: 1, means: { "scores.helpful": { mean: null, count: 0 } } },
    ]);
    expect((await groups({ by: "version" })).map(({ value }) => value)).toEqual([
      null,
      "support/2",
      "support/abc123",
    ]);
    for (const by of ["day", "version", "helpful", "seats", "trial", "output", "input", "feedback"]) {
      const all = await groups({ by, mean: "seats" });
      expect(
        all.reduce((sum, { count }) => sum + count, 0),
        by,
      ).toBe(LOGS.length);
      for (const { filter, count } of all)
        expect.soft((await list({ filter })).items, filter).toHaveLength(count);
    }
    expect(await api.get(`${P}/log-count?filter=plan="pro"`)).toEqual({ count: 3, errors: 1, capped: false });

    await api.put(`${P}/log-views/Low`, { filter: "score < 1" });
    await api.put(`${P}/log-views/Low`, { filter: "score < 0.5", columns: ["cost"] });
    await api.put(`${P}/log-views/Gone`, {});
    await api.delete(`${P}/log-views/Gone`);
    expect((await api.get(`${P}/log-views`)).items).toEqual([
      { name: "Low", view: { filter: "score < 0.5", columns: ["cost"] } },
    ]);

    // SQLite gives a deleted log's number to the next one, which must not inherit its words.
    await api.delete(P);
    await api.delete("/api/projects/other");
    expect(await workspace.query("select rowid from log_words")).toEqual([]);
  });
});
