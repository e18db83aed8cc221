import { type Attachment, describeAttachment } from "./attachment.ts";
import { attachmentNames } from "./attachment-types.ts";
import type { Case, CaseContent } from "./case.ts";
import type { CaseChange } from "./dataset.ts";
import { previewOf } from "./messages.ts";
import { canonicalJson, clip, textOf } from "./values.ts";

const SHOWN_LENGTH = 2000;

export function inputPreviewOf({ input, turns, columns, attachments }: CaseContent): string {
  return previewOf(turns.at(-1)?.input ?? input ?? attachmentNames(attachments) ?? columns);
}

/** A case as one flat row, without the fields that it leaves empty. */
export function fieldsOf({
  input,
  expected,
  columns,
  tags,
  checks,
  turns,
  attachments = [],
}: CaseContent): Map<string, unknown> {
  const main = Object.entries({ input, expected }).filter(([, value]) => value !== null);
  const lists = Object.entries({ tags, checks, turns, attachments }).filter(([, list]) => list.length > 0);
  return new Map([...main, ...Object.entries(columns), ...lists]);
}

function shown(name: string, value: unknown): string {
  if (!Array.isArray(value)) return textOf(value);
  if (name === "attachments") return (value as Attachment[]).map(describeAttachment).join("\n");
  return value.map(textOf).join(name === "tags" ? ", " : "\n");
}

/** Long texts are cut to the part where they begin to differ. */
function excerpts(before: string, after: string): { before: string; after: string } {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const start = same > SHOWN_LENGTH / 2 ? same - 200 : 0;
  const cut = (text: string): string => clip(start > 0 ? `…${text.slice(start)}` : text, SHOWN_LENGTH);
  return { before: cut(before), after: cut(after) };
}

/** How a case differs between two moments, at one of which it may be absent. */
export function changeOf(before: Case | undefined, after: Case | undefined): CaseChange {
  const known = (after ?? before) as Case;
  const [old, fresh] = [before ? fieldsOf(before) : new Map(), after ? fieldsOf(after) : new Map()];
  const fields = [...new Set([...old.keys(), ...fresh.keys()])]
    .filter((name) => canonicalJson(old.get(name)) !== canonicalJson(fresh.get(name)))
    .map((name) => ({ name, ...excerpts(shown(name, old.get(name)), shown(name, fresh.get(name))) }));
  const kind = !before ? "added" : after ? "changed" : "removed";
  return { id: known.id, kind, input: inputPreviewOf(known), fields };
}
