import { expect, test } from "vitest";
import { readPage, textOfHtml } from "../../server/knowledge/sources/html.ts";
import { validatorFor } from "../../server/tools/validation.ts";
import { readAgentLog } from "../../shared/bedrock/agent-log.ts";
import { fuzzParser, withPlace } from "../stress/fuzzing.ts";
import { PARSERS } from "../stress/parsers.ts";

const ROUNDS = 20;

test("every parser reads spoilt input or refuses it clearly", { timeout: 600_000 }, () =>
  withPlace(undefined, async (place) => {
    for (const name of Object.keys(PARSERS)) {
      const { accepted, faults } = await fuzzParser(name, place, { seed: 1, rounds: ROUNDS });
      expect(faults).toEqual([]);
      expect(accepted, name).toBeGreaterThan(0);
    }
  }),
);

test("a list that Roman numerals cannot number gets digits", () => {
  expect(textOfHtml('<ol type="I" start="4"><li>a</li></ol>')).toBe(" IV. a");
  expect(textOfHtml('<ol type="i" start="10000"><li>a</li></ol>')).toBe(" 10000. a");
});

test("a page is read whatever its tags are named, and however many are left open", () => {
  expect(textOfHtml("new <constructor>(a)")).toBe("new (a)");
  const page = `<html><body><h1>Hours</h1>${"<a<b>".repeat(4000)}</body></html>`;
  expect(readPage(page, new URL("http://127.0.0.1/"), true).text).toContain("Hours");
});

test("a Bedrock trace id may be any JSON", async () => {
  const orchestrationTrace = { modelInvocationOutput: { traceId: { toString: 1 } } };
  const { steps } = await readAgentLog([{ trace: { trace: { orchestrationTrace } } }]);
  expect(steps).toMatchObject([{ kind: "model" }]);
});

test("a schema behind a $ref may hold deep lists", async () => {
  const deep = JSON.parse(`${"[".repeat(60)}${"]".repeat(60)}`);
  const inputs = [{ key: "a", name: "a", place: "body", schema: { $ref: "#/Deep" } }];
  expect(await validatorFor({ Deep: { const: deep } }, inputs)({ a: 1 })).toContain("a must be [[[");
});
