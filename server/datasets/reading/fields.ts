import { z } from "zod";
import { checkListSchema } from "../../../shared/checks/check.ts";
import { turnSchema } from "../../../shared/datasets/case.ts";
import { isMessages } from "../../../shared/messages.ts";
import { isBlank, isRecord } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";

function listIn(text: string): unknown[] | undefined {
  const value = /^\s*\[/.test(text) ? tryParseJson(text) : undefined;
  return Array.isArray(value) ? value : undefined;
}

/** A table's input cell is text, as typed, unless it spells chat messages. */
export function inputInCell(cell: string): unknown {
  const list = listIn(cell);
  return isMessages(list) ? list : cell;
}

/** A table's expected cell is text, as typed, unless it spells a list of texts, which are the accepted answers. */
export function expectedInCell(cell: string): unknown {
  const list = listIn(cell);
  return list?.length && list.every((item) => typeof item === "string") ? list : cell;
}

/** `["a", "b"]`, `a, b`, or `['a', 'b']` as Python prints it. */
export function tagsInCell(cell: string): unknown[] {
  const printed = /^\['.*'\]$/.test(cell) ? cell.slice(2, -2).split(/',\s*'/) : undefined;
  return listIn(cell) ?? printed ?? cell.split(/[,;]/);
}

/** A list, however it is written: as JSON in a cell, as its only item, or not at all. */
function asList(value: unknown, context: z.RefinementCtx): unknown {
  if (isBlank(value)) return [];
  const parsed = typeof value === "string" ? tryParseJson(value) : value;
  if (typeof value === "string" && parsed === undefined && /^\s*[[{]/.test(value)) {
    context.addIssue(
      "this is not valid JSON. Check its brackets, and put each key and text in double quotes",
    );
  }
  return isRecord(parsed) ? [parsed] : (parsed ?? value);
}

const tagSchema = z.union([z.string(), z.number(), z.boolean()], "a tag must be text");

export const LIST_SCHEMAS = {
  tags: z.preprocess(
    (value) => (typeof value === "string" ? tagsInCell(value) : [value].flat()),
    z
      .array(tagSchema)
      .transform((tags) => [...new Set(tags.map((tag) => String(tag).trim()))].filter(Boolean)),
  ),
  checks: z.preprocess(asList, checkListSchema),
  turns: z.preprocess(
    asList,
    z.array(z.preprocess((turn) => (typeof turn === "string" ? { input: turn } : turn), turnSchema)),
  ),
};
