import { isMessages, type Message, previewOf } from "../messages.ts";
import { canonicalJson, clip, isBlank, isRecord, textOf } from "../values.ts";
import { type Attachment, describeAttachment } from "./attachment.ts";
import { attachmentNames } from "./attachment-types.ts";
import type { Case, CaseContent, Turn } from "./case.ts";
import type { CaseChange } from "./dataset.ts";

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

/** A check or a turn without JSON's punctuation, for readers who are no programmers. */
function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (!isRecord(value)) return textOf(value);
  return Object.entries(value)
    .map(([key, part]) => `${key}: ${inWords(part)}`)
    .join("; ");
}

function turnInWords({ input, expected, checks = [] }: Turn, index: number): string {
  const demands = [...(isBlank(expected) ? [] : [{ expected }]), ...checks];
  return [
    `${index + 1}. ${shown("input", input)}`,
    ...demands.map((demand) => `    ${inWords(demand)}`),
  ].join("\n");
}

/** Anything more than a role and a text would be hidden by showing only those. */
function isPlainMessage(message: Message): boolean {
  return typeof message.content === "string" && Object.keys(message).length === 2;
}

function shown(name: string, value: unknown): string {
  if (!Array.isArray(value)) return textOf(value);
  if (isMessages(value) && value.every(isPlainMessage))
    return value.map(({ role, content }) => `${role}: ${content}`).join("\n");
  if (name === "checks") return value.map(inWords).join("\n");
  if (name === "turns") return (value as Turn[]).map(turnInWords).join("\n");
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

/** Values that differ but read alike, such as `4` and `"4"`, or a blank and nothing, are shown as JSON. */
function sides(name: string, before: unknown, after: unknown): [string, string] {
  const texts: [string, string] = [shown(name, before), shown(name, after)];
  return texts[0] === texts[1] ? [JSON.stringify(before) ?? "", JSON.stringify(after) ?? ""] : texts;
}

/** How a case differs between two moments, at one of which it may be absent. */
export function changeOf(before: Case | undefined, after: Case | undefined): CaseChange {
  const known = (after ?? before) as Case;
  const [old, fresh] = [before ? fieldsOf(before) : new Map(), after ? fieldsOf(after) : new Map()];
  const fields = [...new Set([...old.keys(), ...fresh.keys()])]
    .filter((name) => canonicalJson(old.get(name)) !== canonicalJson(fresh.get(name)))
    .filter((name) => (before && after) || (old.get(name) ?? fresh.get(name)) !== "")
    .map((name) => ({ name, ...excerpts(...sides(name, old.get(name), fresh.get(name))) }));
  const kind = !before ? "added" : after ? "changed" : "removed";
  return { id: known.id, kind, input: inputPreviewOf(known), fields };
}
