import { isRecord, textOf } from "../../../shared/values.ts";
import { embeddedJson } from "../../base/embedded-json.ts";
import type { Fields } from "../../tools/document.ts";
import { withoutNulls } from "../../tools/validation.ts";
import { ENDINGS, type Ending, type Tool } from "./types.ts";

export interface Choice {
  /** A tool's name, or an ending. */
  action: string;
  rationale: string;
}

export const objectIn = (text: string): Fields | undefined =>
  embeddedJson(text)
    .map(({ value }) => value)
    .find(isRecord);

export const endingOf = (action: string): Ending["action"] | undefined =>
  ENDINGS.find((one) => one === action);

/** A triage's reply, in its own form or the AI Spec's. Undefined where it names no action. */
export function choiceIn(text: string, tools: Tool[]): Choice | undefined {
  const reply = objectIn(text) ?? {};
  const named = /^(no|false)$/i.test(textOf(reply.needs_tool))
    ? "answer"
    : textOf(reply.action ?? reply.api).trim();
  const actions = [...tools.map(({ name }) => name), ...ENDINGS];
  const action =
    actions.find((one) => one === named) ?? actions.find((one) => one.toLowerCase() === named.toLowerCase());
  return action === undefined
    ? undefined
    : { action, rationale: textOf(reply.rationale ?? reply.justification) };
}

/** The arguments that a model gave, and what is wrong with them if anything is. */
export type Checked = { values: Fields; problem?: undefined } | { values: unknown; problem: string };

export async function checked(tool: Tool, given: unknown): Promise<Checked> {
  if (!isRecord(given)) return { values: given, problem: "it is not a whole JSON object" };
  const values = withoutNulls(given);
  const problem = await tool.validate(values);
  return problem === undefined ? { values } : { values, problem };
}
