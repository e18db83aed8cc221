import { attachmentsField } from "../../../shared/datasets/attachment.ts";
import type { Case } from "../../../shared/datasets/case.ts";
import { fieldsOf } from "../../../shared/datasets/dataset-changes.ts";
import { spellingOf } from "../../../shared/datasets/dataset-columns.ts";
import { plural } from "../../../shared/format.ts";
import { clip, isBlank } from "../../../shared/values.ts";
import { howToSet, quotedList } from "../reading/remedies.ts";
import type { CaseFileOptions, CaseSource } from "../reading/types.ts";

/** People add these in the dashboard, so the spreadsheet that a case came from must not wipe them. */
export function withKeptFields(item: Case, held: Case, { mapping }: CaseSource): Case {
  return {
    ...item,
    ...(mapping.tags === undefined && { tags: held.tags }),
    ...(mapping.checks === undefined && { checks: held.checks }),
    ...(mapping.attachments === undefined && attachmentsField(held.attachments)),
  };
}

/** Gathers what an import does that its user may not have meant. */
export class ImportNotes {
  readonly #source: CaseSource;
  readonly #inFile: Set<string>;
  /** How many cases lose each column that the file lacks. */
  readonly #lost = new Map<string, number>();
  readonly #headings = { count: 0, first: "" };
  #hasAnswers = false;

  constructor(source: CaseSource) {
    this.#source = source;
    this.#inFile = new Set([...Object.entries(source.mapping).flat(), ...source.columns].map(spellingOf));
  }

  /** `held` is the case that `item` replaces. */
  see(item: Case, held: Case | undefined): void {
    const fields = fieldsOf(item);
    const isAnswered = fields.has("expected") || fields.has("checks") || fields.has("turns");
    this.#hasAnswers ||= isAnswered;
    const { input } = item;
    const isBare = !isAnswered && [...fields].every(([name, value]) => name === "input" || isBlank(value));
    if (isBare && typeof input === "string" && !/[.?!]\s*$/.test(input) && this.#headings.count++ === 0)
      this.#headings.first = clip(input, 60);
    for (const [name, value] of held ? fieldsOf(held) : []) {
      if (isBlank(value) || fields.has(name) || this.#inFile.has(spellingOf(name))) continue;
      this.#lost.set(name, (this.#lost.get(name) ?? 0) + 1);
    }
  }

  sentences(options: CaseFileOptions): string[] {
    const { name, mapping, columns, count } = this.#source;
    const notes = [...this.#lost].map(
      ([column, cases]) =>
        `${plural(cases, "case loses", "cases lose")} "${column}", as ${name} has no such column.`,
    );
    const [first] = columns;
    if (!this.#hasAnswers && first !== undefined && (mapping.expected ?? options.expected) === undefined) {
      notes.push(
        "No column is taken as the expected answer. " +
          `To use ${columns.length > 1 ? "one of " : ""}${quotedList(columns)}, name it ${howToSet("expected", first, options)}.`,
      );
    }
    const headings = this.#headings;
    if (this.#hasAnswers && first !== undefined && headings.count > 0 && headings.count < count / 2) {
      notes.push(
        `${plural(headings.count, "row has", "rows have")} only an input, such as "${headings.first}". ` +
          "A heading between cases is read as a case, so remove any from the file.",
      );
    }
    return notes;
  }
}
