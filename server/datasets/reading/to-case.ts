import type { z } from "zod";
import { attachmentsField } from "../../../shared/datasets/attachment.ts";
import type { CaseContent } from "../../../shared/datasets/case.ts";
import { type Field, spellingOf } from "../../../shared/datasets/dataset-columns.ts";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { isBlank, isRecord, textOf } from "../../../shared/values.ts";
import { describeProblem, validate } from "../../base/schema-problems.ts";
import type { AttachmentReader } from "../attachments/entries.ts";
import { keptNameOf } from "./columns.ts";
import { expectedInCell, inputInCell, LIST_SCHEMAS } from "./fields.ts";
import { splitChat } from "./shapes.ts";
import type { Mapping, RowSource } from "./types.ts";

/** A case, and the id that its row gives it, if any. */
export interface Draft {
  id?: string;
  content: CaseContent;
}

/** Gives the function that turns a row's columns into a case, or says what is wrong with the row. */
export function caseMaker(
  source: Pick<RowSource, "placeOf" | "textColumns">,
  mapping: Mapping,
  attachments: AttachmentReader,
): (row: Record<string, unknown>, line: number) => Promise<Draft> {
  const mapped = new Set(Object.values(mapping));
  const holdsWholeChats = !mapping.expected && spellingOf(mapping.input ?? "") === "messages";

  return async (row, line) => {
    const fault = (field: Field, message: string): UserError =>
      new UserError(`${source.placeOf(line)}, column "${mapping[field]}": ${message}`);

    function read(field: Field, inCell?: (cell: string) => unknown): unknown {
      const column = mapping[field];
      if (column === undefined || !Object.hasOwn(row, column) || isBlank(row[column])) return null;
      const value = row[column];
      return inCell && typeof value === "string" && source.textColumns?.has(column) ? inCell(value) : value;
    }

    function list<Item>(field: Field, schema: z.ZodType<Item[]>): Item[] {
      const value = read(field);
      if (value === null) return [];
      const result = validate(schema, value);
      if (result.problems) throw fault(field, result.problems.slice(0, 3).map(describeProblem).join(" "));
      return result.data;
    }

    const listed = read("attachments");
    const attached =
      listed === null
        ? []
        : await attachments.read(listed).catch((error: unknown) => {
            throw error instanceof UserError ? fault("attachments", error.message) : error;
          });
    const input = read("input", inputInCell);
    const others = Object.entries(row).filter(([name, value]) => !mapped.has(name) && value !== undefined);
    const asked = holdsWholeChats ? splitChat(input) : { input, expected: read("expected", expectedInCell) };
    const content: CaseContent = {
      input: asked.input,
      expected: asked.expected,
      columns: Object.fromEntries(others.map(([name, value]) => [keptNameOf(name), value])),
      tags: list("tags", LIST_SCHEMAS.tags),
      checks: list("checks", LIST_SCHEMAS.checks),
      turns: list("turns", LIST_SCHEMAS.turns),
      ...attachmentsField(attached),
    };
    if (
      input === null &&
      content.turns.length + attached.length === 0 &&
      others.every(([, value]) => isBlank(value))
    ) {
      if (mapping.input) throw fault("input", "the case has no input. Fill it in, or remove the row.");
      throw new UserError(
        `${source.placeOf(line)}: the case has no input. Add an "input", or remove the row.`,
      );
    }

    const given = read("id");
    if (given === null) return { content };
    const id = textOf(given).trim();
    if (isRecord(given) || Array.isArray(given) || id.length > LIMITS.idLength) {
      throw fault("id", `an id must be text or a number, of up to ${LIMITS.idLength} characters.`);
    }
    return { id, content };
  };
}
