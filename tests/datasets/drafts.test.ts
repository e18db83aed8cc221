import fc from "fast-check";
import { expect, test } from "vitest";
import { checksOf, storyInput } from "../../shared/datasets/dataset-story.ts";
import { BLANK_CASE, caseOf, draftOf, typed } from "../../web/features/datasets/editor/draft.ts";
import { mergeDrafts, withValueAt } from "../../web/features/datasets/editor/merge.ts";

const word = fc.constantFrom("a", " b ", "4", "[1]", "{{ x }}", "one\r\ntwo", storyInput("Setup", "Why?"));
const value = fc.oneof(
  word,
  fc.constantFrom(0, false, ["a", "b"], { n: 1 }, [{ role: "user", content: "Hi" }]),
);
const checks = fc.shuffledSubarray([
  { regex: "a+" },
  { contains_all: ["{{ expected }}"] },
  ...checksOf({ mentions: "a\n{{ b", avoids: "c", behaviour: "Is kind." }),
]);
const cases = fc.record({
  input: value,
  expected: fc.option(value),
  columns: fc.dictionary(fc.constantFrom("context", "n"), fc.oneof(value, fc.constantFrom("", null))),
  tags: fc.subarray(["easy", "one, two"]),
  checks,
  turns: fc.array(fc.record({ input: value, checks }), { maxLength: 2 }),
  attachments: fc.constant([]),
});
const holds = (predicate) => fc.assert(fc.property(cases, predicate), { seed: 1, numRuns: 300 });
const EXPECTED = ["turns", 0, "expected"];

test("the editor changes only what was edited", () => {
  holds((item) => {
    expect(caseOf(draftOf(item), item)).toEqual(item);
    expect(caseOf({ ...draftOf(item), tags: "new" }, item)).toEqual({ ...item, tags: ["new"] });
    const plain = { ...item, turns: [] };
    expect(caseOf(withValueAt(draftOf(plain), EXPECTED, typed("new")), plain)).toEqual({
      ...plain,
      expected: "new",
    });
  });
});

test("typed JSON keeps its digits, and a fault names its field", () => {
  const withJson = (text) =>
    withValueAt(draftOf({ ...BLANK_CASE, input: "a" }), EXPECTED, { text, isJson: true });
  expect(caseOf(withJson('{"n": 9007199254740993}'), BLANK_CASE).expected).toEqual({ n: "9007199254740993" });
  expect(caseOf(withJson('["4", " "]'), BLANK_CASE).expected).toBe("4");
  expect(() => caseOf(withJson("{n"), BLANK_CASE)).toThrow('"Expected answer" is not valid JSON');
});

test("two edits merge by field, and turns that no longer line up are one choice", () => {
  const base = { ...BLANK_CASE, turns: [{ input: "a" }, { input: "b" }], columns: { old: "1" } };
  const merged = (mine, theirs) =>
    mergeDrafts(...[{}, mine, theirs].map((edit) => draftOf({ ...base, ...edit })));
  const mine = { turns: [{ input: "mine" }, { input: "b" }] };

  const apart = merged(mine, { turns: [{ input: "a" }, { input: "theirs" }], columns: { fresh: "2" } });
  expect(apart.draft).toEqual(
    draftOf({ ...base, turns: [{ input: "mine" }, { input: "theirs" }], columns: { fresh: "2" } }),
  );
  expect(apart.changes.filter(({ clash }) => clash)).toEqual([]);

  const shifted = merged(mine, { turns: [{ input: "first" }, ...base.turns] });
  expect(shifted.draft).toEqual(draftOf({ ...base, ...mine }));
  expect(shifted.changes).toMatchObject([{ label: "Conversation", clash: {} }]);
});
