import type { Step } from "../../shared/logs/step.ts";
import { isBlank, isRecord, textOf } from "../../shared/values.ts";

export interface RetrievedDocument {
  /** Its id, source, title and name, as far as it has them. */
  names: string[];
  text: string;
}

const NAME_FIELDS = ["id", "source", "title", "name"];

function documentOf(value: unknown): RetrievedDocument {
  if (!isRecord(value)) return { names: [], text: textOf(value) };
  const names = NAME_FIELDS.map((field) => value[field]).filter((name) => !isBlank(name));
  return { names: names.map(textOf), text: textOf(value.content ?? value.text ?? value) };
}

/** One document, or a list of them. */
export function documentsIn(value: unknown): RetrievedDocument[] {
  return [value]
    .flat()
    .filter((item) => !isBlank(item))
    .map(documentOf);
}

/** The documents of a log's retrievals, in order. With `top`, only that many of each retrieval. */
export function retrievedDocuments(steps: Step[], top?: number): RetrievedDocument[] {
  return steps.flatMap(({ kind, output }) => (kind === "retrieval" ? documentsIn(output).slice(0, top) : []));
}
