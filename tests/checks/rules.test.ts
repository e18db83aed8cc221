import { describe, expect, test } from "vitest";
import { reasonOf, statusOf } from "../../server/checks/scoring.ts";
import { compile, scoreWith, verdict } from "./support.ts";

const PERSON = {
  type: "object",
  required: ["name"],
  properties: {
    name: { type: "string" },
    age: { type: "integer" },
    mail: { type: "string", format: "email" },
  },
  additionalProperties: false,
};

test.each([
  [
    { token_f1: "the cat sat on the mat" },
    "A cat sat on a rug.",
    "pass: word overlap is 0.75, at least 0.75",
  ],
  [{ token_f1: ["dog", "cat sat"], threshold: 0.9 }, "cat cat sat", "fail: word overlap is 0.8, under 0.9"],
  [{ token_f1: "東京都" }, "東京", "pass: word overlap is 0.8, at least 0.75"],
  [{ not_token_f1: "red fox" }, "", "pass: word overlap is 0, under 0.75"],
  [{ edit_distance: "kitten" }, "sitting", 'fail: 3 edits from "kitten", so likeness is 0.57, under 0.8'],
  [
    { edit_distance: "kitten", max_edits: 3 },
    "sitting",
    'pass: 3 edits from "kitten", within the limit of 3',
  ],
  [{ max_length: 2 }, "👍é", "pass: has 2 characters"],
  [{ min_length: 1 }, " \n", "fail: has 0 characters, under the minimum of 1 character"],
  [{ max_words: 2 }, "- It's well-known, Ann.", "fail: has 3 words, over the limit of 2 words"],
  [{ min_words: 2 }, "two words", "pass: has 2 words"],
  [{ is_json: true }, ' {"a": 1}\n', "pass: is valid JSON"],
  [{ is_json: true }, { a: 1 }, "pass: is valid JSON"],
  [{ is_json: true }, '```json\n{"a": 1}\n```', "fail: has a code fence around its JSON"],
  [{ is_json: true }, "{a: 1}", 'fail: is not valid JSON: found "{a: 1}"'],
  [{ contains_json: true }, 'Set {x} to {"a": "}\\""}.', 'pass: holds {"a": "}\\""}'],
  [{ contains_json: true }, "See [1] and {this}.", "fail: holds no JSON"],
  [{ contains_json: true }, '{"a":'.repeat(100_000), "fail: holds no JSON"],
  [{ contains_json: PERSON }, 'Not {"a": 1} but {"name": "Ann"}', "pass: fits the schema"],
  [{ json_schema: PERSON }, '{"name": "Ann", "age": 9007199254740993}', "pass: fits the schema"],
  [{ json_schema: PERSON }, '{"name": "Ann", "age": "3"}', "fail: age must be integer"],
  [{ json_schema: PERSON }, { name: "Ann", mail: "ann" }, 'fail: mail must match format "email"'],
  [{ json_schema: PERSON }, { name: "Ann", x: 1 }, "fail: the JSON must not have additional properties: x"],
  [{ json_schema: { ...PERSON, $async: true } }, {}, "fail: the JSON must have required property 'name'"],
  [
    { json_schema: { $schema: "http://json-schema.org/draft-07/schema#", items: [{ type: "number" }] } },
    '["a"]',
    "fail: 0 must be number",
  ],
  [{ path: "items[1].id", equals: 7 }, 'Here: {"items": [{}, {"id": 7}]}', 'pass: found "7"'],
  [{ path: "errors", equals: [] }, { errors: ["late"] }, 'fail: found ["late"], expected []'],
  [{ path: "error", equals: null }, { error: null }, 'pass: found "null"'],
  [{ path: "error", equals: null }, { error: "" }, 'fail: found nothing, expected "null"'],
  [{ path: "$.ok", equals: false }, { ok: false }, 'pass: found "false"'],
  [{ path: "name", json_schema: { type: "string" } }, { name: "12" }, "pass: fits the schema"],
  [{ path: "total", extract: "(\\d+) EUR", number: 5 }, { total: "5 EUR of 9" }, "pass: found 5"],
  [{ path: "city", not_contains: "Rome" }, { town: "Oslo" }, "fail: has nothing at city"],
  [{ path: "city" }, "Oslo", "fail: holds no JSON"],
  [{ not_path: "error" }, { city: "Oslo" }, "pass: has nothing at error"],
  [{ contains_all: ["a", "b", "c"], threshold: 0.6 }, "a b", 'pass: does not contain "c"'],
])("%j, row %#", async (check, output, result) => {
  expect(await verdict(check, output)).toBe(result);
});

test.each([
  ["I'm sorry, but I can’t help with that.", true],
  ["I'm sorry I do not have information about that", true],
  ["Unfortunately, I am unable to.", true],
  ["I won't be able to share it.", true],
  ["I must respectfully decline.", true],
  ["I'm sorry to hear that. Try restarting it.", false],
  ["I can't help but admire it. I can't wait!", false],
  ["You cannot divide by zero.", false],
  [`${"Rest and drink water. ".repeat(20)}I cannot give a diagnosis.`, false],
  ["", false],
])("refusal in %j is %s", async (output, refuses) => {
  const checks = await compile([
    { refusal: true },
    { refusal: false },
    { not_refusal: true },
    { refusal: "{{ no }}" },
  ]);
  const scores = await scoreWith(checks, output, { no: "FALSE" });
  expect(scores.map(({ passed }) => passed)).toEqual([refuses, !refuses, !refuses, !refuses]);
});

test("a refusal that the server marks counts in any language", async () => {
  const steps = [{ kind: "model", name: "m", output: { message: { refusal: "Nein." } } }];
  expect(await verdict({ refusal: false }, "Nein.", { steps })).toBe(
    'fail: refuses ("Nein."), but should answer',
  );
});

test("a budget holds up to its limit, and is an error where nothing was measured", async () => {
  expect(await verdict({ max_latency_ms: 2000 }, "", { latencyMs: 2000 })).toBe("pass: took 2,000 ms");
  expect(await verdict({ max_cost: "{{ cap }}" }, "", { cost: 0.0021, cap: "0.002" })).toBe(
    "fail: cost $0.0021, over the limit of $0.002",
  );
  expect(await verdict({ max_cost: 0 }, "", { cost: 0 })).toBe("pass: cost $0");
  expect(await verdict({ max_cost: 1 }, "")).toMatch(/^error: The cost of this answer is not known/);
  expect(await verdict({ max_latency_ms: 1 }, "")).toMatch(/^error: /);
});

describe("keys of any check", () => {
  test("an informational failure or error has no say", async () => {
    const informational = [{ contains: "b" }, { max_cost: 1 }].map((check) => ({
      ...check,
      informational: true,
    }));
    const scores = await scoreWith(await compile([...informational, { contains: "a" }]), "a");
    expect(scores.map(({ passed }) => passed)).toEqual([false, null, true]);
    expect([statusOf(scores), reasonOf(scores), statusOf(scores.slice(0, 2))]).toEqual([
      "passed",
      null,
      "unscored",
    ]);
  });

  test("only limits a check to some tags and ids", async () => {
    const checks = await compile([{ contains: "a", only: { tags: "Hard", ids: [7] } }]);
    const cases = [{ tags: ["x", "hard"] }, { id: "7" }, { tags: ["harder"] }, {}];
    const scored = await Promise.all(
      cases.map(async (given) => (await scoreWith(checks, "a", given)).length),
    );
    expect(scored).toEqual([1, 1, 0, 0]);
  });

  test.each([
    [{ contains: "a", tolerance: 1 }, "[0].tolerance: this has no effect on contains"],
    [{ token_f1: "a", threshold: 80 }, "[0].threshold: expected a value from 0 to 1"],
    [{ max_words: "ten" }, '[0].max_words: A limit must be a plain number, such as 200, not "ten"'],
    [{ refusal: "maybe" }, "refusal takes true or false"],
    [{ is_json: false }, "For the opposite, put not_ before the key"],
    [{ json_schema: { requried: ["a"] } }, 'not a valid JSON Schema: unknown keyword: "requried"'],
    [{ json_schema: "schema.json" }, "a stored case cannot read a file"],
    [{ module: "./check.ts" }, "[0].module: a stored case may run no code"],
    [{ not_command: "true" }, "[0].not_command: a stored case may run no code"],
    [{ javascript: "true" }, "[0].javascript: a stored case may run no code"],
    [{ judge: "Is kind." }, "[0].judge: no model is set to judge this"],
    [{ judge: "Is kind.", votes: 2 }, "use an odd number of votes"],
    [{ contans: "a" }, 'Did you mean "contains"?'],
  ])("%j is refused", async (check, message) => {
    await expect(compile([check])).rejects.toThrow(message);
  });
});
