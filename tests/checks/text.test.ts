import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { reasonOf, statusOf } from "../../server/checks/scoring.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { compile, scoreWith, verdict } from "./support.ts";

const EXPECTED = "{{ expected }}";

describe("number", () => {
  test.each([
    ["-48", "48", "fail: found 48, expected -48"],
    ["-48", "It is −48.", "pass: found -48"],
    ["1200", "$1,200.00", "pass: found 1,200.00"],
    ["-48", "49 - 97 = **-48**", "pass: found -48"],
    ["97", "49 - 97", "pass: found 97"],
    ["12", "10-12", "pass: found 12"],
    ["19", "COVID-19", "pass: found 19"],
    ["48", "Result:\n- 48", "pass: found 48"],
    ["-48", "x = - 48", "pass: found -48"],
    ["-48", "negative 48", "pass: found -48"],
    ["-48", "答案是-48", "pass: found -48"],
    ["-5", "You are at -$5", "pass: found -5"],
    ["-5", "You are at €-5", "pass: found -5"],
    ["3", "1,2,3", "pass: found 3"],
    ["0.5", "about .50", "pass: found .50"],
    ["0.75", "3/4", "pass: found 3/4"],
    ["2", "\\frac{1}{2}", "fail: found \\frac{1}{2}, expected 2"],
    ["-0.5", "$x = -\\dfrac{1}{2}$", "pass: found -\\dfrac{1}{2}"],
    ["-1/2", "\\boxed{\\frac{-1}{2}}", "pass: found \\frac{-1}{2}"],
    ["1/2", "3/2", "fail: found 3/2, expected 1/2"],
    ["2020", "on 12/25/2020", "pass: found 2020"],
    [1e21, "1,000,000,000,000,000,000,000", "pass: found 1,000,000,000,000,000,000,000"],
    [0, "-0.0", "pass: found -0.0"],
    ["9007199254740993", "9007199254740992", "fail: found 9007199254740992, expected 9007199254740993"],
    [[1, 2], "3", "fail: found 3, expected 1 or 2"],
    ["4", "I cannot say.", "fail: found no number, expected 4"],
    ["four", "4", 'error: There is no number in "four" to compare with. Write it in digits, or use equals.'],
    [" ", "4", "skip"],
    [null, "4", "skip"],
  ])("expected %j, answer %j", async (expected, output, result) => {
    expect(await verdict({ number: EXPECTED }, output, { expected })).toBe(result);
  });

  test("any whole number matches its written form, and not its neighbour", async () => {
    const checks = await compile([{ number: EXPECTED }]);
    const property = fc.asyncProperty(fc.bigInt(), async (n) => {
      const output = `Of the 3 parts, the total is ${n.toLocaleString("en-US")}.`;
      const passed = async (value) =>
        (await scoreWith(checks, output, { expected: String(value) }))[0].passed;
      return (await passed(n)) && !(await passed(n + 1n));
    });
    await fc.assert(property, { seed: 1 });
  });
});

describeWithReferenceData("GSM8K", () => {
  test("number agrees with every label", async () => {
    const lines = readFileSync(referencePath("gsm8k", "example_model_solutions.jsonl"), "utf8")
      .trim()
      .split("\n");
    const checks = await compile([{ number: EXPECTED }]);
    const passed = { "6b_finetuning": 0, "6b_verification": 0, "175b_finetuning": 0, "175b_verification": 0 };
    for (const row of lines.map((line) => JSON.parse(line))) {
      for (const model of Object.keys(passed)) {
        const [score] = await scoreWith(checks, row[model].solution, { expected: row.ground_truth });
        expect(score.passed, row[model].solution).toBe(row[model].is_correct);
        if (score.passed) passed[model]++;
      }
    }
    expect(Object.values(passed)).toEqual([286, 515, 458, 742]);
  });
});

test.each([
  [{ equals: EXPECTED }, " Paris\n", "Paris ", 'pass: found "Paris"'],
  [{ equals: EXPECTED }, "paris", "Paris", 'fail: found "paris", expected "Paris"'],
  [{ equals: EXPECTED, case_sensitive: false }, "paris", "Paris", 'pass: found "paris"'],
  [{ equals: EXPECTED }, "NYC", ["New York", "NYC"], 'pass: found "NYC"'],
  [{ equals: EXPECTED }, "[1, 2]", [1, 2], 'pass: found "[1, 2]"'],
  [{ equals: EXPECTED }, { b: 2, a: 1 }, { a: 1, b: 2 }, 'pass: found {"b":2,"a":1}'],
  [{ equals: EXPECTED }, "0", 0, 'pass: found "0"'],
  [{ equals: EXPECTED }, "", "x", 'fail: found nothing, expected "x"'],
  [{ equals: EXPECTED }, "", "", "skip"],
  [{ equals: "4", trim: false }, "4 ", null, 'fail: found "4 ", expected "4"'],
  [{ equals: EXPECTED, loose: true }, "The U.S.  Navy!", "us navy", 'pass: found "The U.S.  Navy!"'],
  [{ equals: EXPECTED, loose: true }, "4.8", "-48", 'fail: found "4.8", expected "-48"'],
  [{ equals: EXPECTED, loose: true }, "(A).", "A", 'pass: found "(A)."'],
  [{ equals: EXPECTED, loose: true }, "1,5", "15", 'fail: found "1,5", expected "15"'],
  [{ equals: EXPECTED, loose: true }, "1,00,000", "100000", 'pass: found "1,00,000"'],
  [{ equals: EXPECTED, loose: true }, "C#.", "c++", 'fail: found "C#.", expected "c++"'],
  [{ equals: EXPECTED, loose: true }, "?", "A", 'fail: found "?", expected "A"'],
  [{ starts_with: ["Yes", "No"] }, " No, never", null, 'pass: starts with "No"'],
  [{ ends_with: "?" }, "Why? Because.", null, 'fail: does not end with "?"'],
  [{ number: EXPECTED, tolerance: 0.1 }, "1.1", "1", "pass: found 1.1"],
  [{ number: EXPECTED, tolerance: 0.1 }, "0.89", "1", "fail: found 0.89, expected 1 ± 0.1"],
  [{ not_equals: "no" }, "no", null, 'fail: found "no", which is not allowed'],
  [{ not_equals: "no" }, "yes", null, 'pass: found "yes", not "no"'],
  [{ contains: "MÜLLER" }, "Herr Mu\u0308ller", null, 'pass: contains "MÜLLER"'],
  [{ contains: EXPECTED }, "In 3 days", "3\u00a0days", 'pass: contains "3\u00a0days"'],
  [{ contains: EXPECTED }, "In 3 days.", "3 days ", 'pass: contains "3 days"'],
  [{ contains: EXPECTED, trim: false }, "I know.", " no", 'fail: does not contain " no"'],
  [{ contains: " {{ expected }} " }, "I know.", "no", 'fail: does not contain " no "'],
  [{ equals: "5 kg" }, "5\u202fkg", null, 'pass: found "5\u202fkg"'],
  [{ contains: "Plus", case_sensitive: true }, "plus", null, 'fail: does not contain "Plus"'],
  [{ contains: "is {{ expected }}" }, "It is 4", null, "skip"],
  [{ contains: EXPECTED }, "{{ other }} $&", "{{ other }} $&", 'pass: contains "{{ other }} $&"'],
  [{ contains_any: ["plus", "sum"] }, "The Sum", null, 'pass: contains "sum"'],
  [{ contains_any: ["plus", "sum"] }, "4", null, 'fail: does not contain "plus" or "sum"'],
  [{ contains_any: [EXPECTED, "sum"] }, "4", "", 'fail: does not contain "sum"'],
  [{ contains_all: EXPECTED }, "red, 1 and 200", "red, 1,200", 'fail: does not contain "1,200"'],
  [{ contains_all: EXPECTED }, "b a", '["a", "b"]', 'pass: contains "a" and "b"'],
  [{ not_contains: ["sorry", "alas"] }, "Sorry!", null, 'fail: contains "sorry", which is not allowed'],
  [{ regex: "\\d{3}" }, "call 5551", null, 'pass: found "555"'],
  [{ regex: "^yes" }, "Yes", null, "fail: nothing matches /^yes/"],
  [{ regex: "(?im)^yes$" }, "Well\nYes\n", null, 'pass: found "Yes"'],
  [{ regex: "is {{ expected }}$" }, "is 1+1", "1+1", 'pass: found "is 1+1"'],
  [{ regex: EXPECTED }, "111", "^1+$", 'pass: found "111"'],
  [{ extract: "answer is (\\w+)", equals: EXPECTED }, "answer is A. No, answer is B", "B", 'pass: found "B"'],
  [{ extract: "(.*)", equals: "last" }, "first\nlast", null, 'pass: found "last"'],
  [{ extract: "is (.*)", not_equals: "B" }, "B", null, "fail: nothing matches /is (.*)/"],
  [{ extract: "is (.*)", equals: EXPECTED }, "B", null, "skip"],
  [{ extract: "A: (.*)" }, "A: 4", null, 'pass: found "4"'],
  [{ not_extract: "A: (.*)" }, "4", null, "pass: nothing matches /A: (.*)/"],
])("%j on %j, expecting %j", async (check, output, expected, result) => {
  expect(await verdict(check, output, { expected })).toBe(result);
});

test("a pattern that backtracks without end is answered, or else stopped", async () => {
  const output = `${"a".repeat(5000)}!`;
  expect(await verdict({ regex: "(a+)+$" }, output)).toBe("fail: nothing matches /(a+)+$/");
  expect(await verdict({ not_regex: "(a+)+\\1$" }, output)).toMatch(/^error: The pattern took more than 1 s/);
});

test.each([
  [{ regex: "(a" }, "[0].regex: /(a/ is not a valid pattern: unterminated group"],
  [{ extract: "[{{ expected }}", equals: "a" }, "[0].extract: /[1/ is not a valid pattern"],
  [{ not_equals: "{{ expcted }}" }, '[0].not_equals: no case has "expcted". Did you mean "expected"?'],
  [{ number: "many" }, '[0].number: There is no number in "many"'],
  [{ contains: ["a", "b"] }, "Write contains_any or contains_all"],
  [{ contains: "a", equals: "b" }, "one check cannot be both"],
])("%j is refused", async (check, message) => {
  await expect(compile([check], { variables: ["input", "expected"] })).rejects.toThrow(message);
});

test("an error outranks a failure, and costs no other check its score", async () => {
  const checks = await compile([{ contains: "b" }, { contains: "{{ topic }}" }, { contains: "a" }]);
  const scores = await scoreWith(checks, "a");
  expect(scores.map(({ value }) => value)).toEqual([0, null, 1]);
  expect([statusOf(scores), reasonOf(scores)]).toEqual(["error", expect.stringContaining('no "topic"')]);
  expect([statusOf([scores[2], scores[0]]), reasonOf([scores[0]])]).toEqual([
    "failed",
    'does not contain "b"',
  ]);
  expect([statusOf([scores[2]]), statusOf([]), reasonOf([])]).toEqual(["passed", "unscored", null]);
});
