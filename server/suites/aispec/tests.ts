import { z } from "zod";
import { textOf } from "../../../shared/values.ts";
import type { Entry } from "../conversion/entry.ts";
import { asName, numbered } from "../conversion/names.ts";
import { nameOthers } from "./fields.ts";

/** An expectation is a case's `expected`, so that one judge reads them all and can be calibrated. */
export const EXPECTATION_CHECK = { name: "expected_output", judge: "{{ expected }}" };

const words = z.union([z.string(), z.number(), z.boolean()], "expected text").transform(String);

function turnOf(step: Entry): { input: string; expected?: string } {
  nameOthers(step, "step");
  const prompt = step.at("prompt");
  const input = prompt.parse(words) ?? "";
  if (!textOf(prompt.value).trim()) step.refuse('a step needs a "prompt"');
  const expected = step.at("expected_output").parse(words)?.trim();
  return { input, ...(expected && { expected }) };
}

/** A test is one case, and its steps are the turns of one conversation. */
export function casesOf(tests: Entry[]): Record<string, unknown>[] {
  const idOf = numbered();
  return tests.map((test) => {
    nameOthers(test, "test");
    const name = asName(test.at("name").parse(words) ?? "");
    const turns = test.at("steps").items().map(turnOf);
    if (turns.length === 0) test.refuse('a test needs "steps", each with a "prompt"');
    return { ...(name && { id: idOf(name) }), ...(turns.length === 1 ? turns[0] : { turns }) };
  });
}
