import { isMap, isNode, isSeq, type Node, type Pair, parseDocument, stringify } from "yaml";
import { spellingOf } from "../../../shared/datasets/dataset-columns.ts";
import { isBlank, isRecord } from "../../../shared/values.ts";
import { editBlock, editFlow, indented, lineStart, marginAt, type Span } from "./collections.ts";
import type { Plan, Values } from "./plan.ts";
import { CannotKeep, insertion, type Splice, spliced } from "./splices.ts";

// JSON is YAML too, so one parser finds the places in both, and only those places are written anew.

/** A text, and how it is laid out. */
interface Source {
  text: string;
  newline: string;
  isJson: boolean;
}

type Change = Plan["changed"][number];

const FLOW = {
  collectionStyle: "flow",
  defaultStringType: "QUOTE_DOUBLE",
  defaultKeyType: "PLAIN",
  doubleQuotedAsJSON: true,
} as const;

function yamlOf(value: unknown, isFlow: boolean): string {
  return stringify(value, { lineWidth: 0, aliasDuplicateObjects: false, ...(isFlow && FLOW) }).replace(
    /\n$/,
    "",
  );
}

/** JSON that is spaced and indented like `example`. */
function jsonOf(value: unknown, example: string): string {
  const [, inner, outer = ""] = /\n([ \t]+)\S.*\n([ \t]*)[}\]]$/s.exec(example) ?? [];
  if (inner) return JSON.stringify(value, null, inner.slice(outer.length));
  if (!/^[^:]*":\s/.test(example)) return JSON.stringify(value);
  return JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
}

function spanOf(text: string, first: unknown, last: unknown = first): Span {
  const start = (first as Node).range?.[0] ?? 0;
  const end = (isNode(last) ? last : (first as Node)).range?.[1] ?? start;
  return { start, end: start + text.slice(start, end).trimEnd().length };
}

function rowOf({ isJson }: Source, values: Values, example: string, isFlow: boolean): string {
  const row = Object.fromEntries(values);
  return isJson ? jsonOf(row, example) : yamlOf(row, isFlow);
}

function editRow(source: Source, node: unknown, { values, whole }: Change): Splice[] {
  const { text, newline, isJson } = source;
  const span = spanOf(text, node);
  const typed = text.slice(span.start, span.end);
  if (!isMap(node)) return [{ ...span, text: rowOf(source, whole, typed, true) }];

  function pairOf(key: string, value: unknown, isFlow: boolean): string {
    if (isJson) return `${JSON.stringify(key)}:${/^[^:]*":\s/.test(typed) ? " " : ""}${jsonOf(value, typed)}`;
    return isFlow
      ? yamlOf({ [key]: value }, true)
          .slice(1, -1)
          .trim()
      : yamlOf({ [key]: value }, false);
  }
  const pairs = node.items as Pair[];
  const keys = pairs.map(({ key }) => String(key));
  const members = pairs.map(({ key, value }) => spanOf(text, key, value));
  const edits = { removed: new Set<number>(), added: [] as string[] };
  const splices: Splice[] = [];
  for (const [column, value] of values) {
    const index = keys.includes(column)
      ? keys.indexOf(column)
      : keys.findIndex((key) => spellingOf(key) === spellingOf(column));
    const member = members[index];
    if (!member) {
      edits.added.push(pairOf(column, value ?? null, node.flow === true));
      continue;
    }
    const margin = marginAt(text, member.start);
    // The first key of a block shares its line with the dash, so it stays, with no value.
    if (value === undefined && (node.flow || !margin.trim())) edits.removed.add(index);
    else {
      // A comment after the value would become part of a block of text.
      const isFlow = node.flow === true || /^[ \t]*#/.test(text.slice(member.end, member.end + 200));
      splices.push({
        ...member,
        text: indented(pairOf(keys[index] ?? column, value ?? null, isFlow), margin, newline),
      });
    }
  }
  const space = isJson && !/^[^:]*":\s/.test(typed) ? "" : " ";
  return [
    ...splices,
    ...(node.flow
      ? editFlow(text, newline, members, edits, space)
      : editBlock(text, newline, members, edits)),
  ];
}

/** A text with a row to a line. */
export function editJsonLines(text: string, newline: string, plan: Plan): string {
  const lines = text.split("\n");
  for (const change of plan.changed) {
    const line = lines[change.line - 1] ?? "";
    const row = parseDocument(line, { uniqueKeys: false }).contents;
    lines[change.line - 1] = spliced(line, editRow({ text: line, newline, isJson: true }, row, change));
  }
  const removed = new Set(plan.removed.map(({ line }) => line - 1));
  const kept = lines.filter((_, index) => !removed.has(index)).join("\n");
  const example = lines[(plan.lines.at(-1) ?? 1) - 1] ?? "";
  const end = kept.trimEnd().length;
  const added = plan.added.map((values) => jsonOf(Object.fromEntries(values), example));
  return spliced(kept, [
    insertion(end, added.map((row, index) => (end + index > 0 ? newline : "") + row).join("")),
  ]);
}

/** A JSON or YAML text that is a list of rows, or holds one under the key that `listKeyOf` finds. */
export function editList(
  given: Source,
  plan: Plan,
  listKeyOf: (value: unknown) => string | undefined,
): string {
  const source =
    given.isJson || given.text.endsWith("\n") ? given : { ...given, text: given.text + given.newline };
  const { text, newline } = source;
  const document = parseDocument(text, { uniqueKeys: false, merge: true });
  const key = document.errors.length === 0 ? listKeyOf(document.toJS()) : undefined;
  const list = key === undefined ? document.contents : document.get(key, true);
  if (document.errors.length > 0 || !isSeq(list))
    throw new CannotKeep("its cases are not written as one list");

  const values: unknown[] = list.toJS(document);
  const isCase = (value: unknown): boolean =>
    !isBlank(value) && !(isRecord(value) && Object.keys(value).length === 0);
  const places = values.flatMap((value, index) => (isCase(value) ? index : []));
  const splices = plan.changed.flatMap((change) =>
    editRow(source, list.items[places[change.index] ?? -1], change),
  );

  const members = list.items.map((item) => spanOf(text, item));
  const last = list.items[places.at(-1) ?? -1];
  const { start, end } = spanOf(text, last);
  const isFlow = list.flow === true || (isMap(last) && last.flow === true);
  const added = plan.added.map((row) => rowOf(source, row, text.slice(start, end), isFlow));
  const removed = new Set(plan.removed.map(({ index }) => places[index] ?? -1));
  if (list.flow)
    return spliced(text, [...splices, ...editFlow(text, newline, members, { removed, added }, " ")]);

  const dashed = members.map((member) => ({ ...member, start: dashBefore(text, member.start) }));
  const items = added.map((row) => `- ${indented(row, "  ", "\n")}`);
  return spliced(text, [...splices, ...editBlock(text, newline, dashed, { removed, added: items })]);
}

/** The dash that opens the item at this place. It may stand on a line above. */
function dashBefore(text: string, at: number): number {
  const start = lineStart(text, at);
  const dash = /^\s*-/.exec(text.slice(start, at));
  return dash || start === 0 ? start + (dash?.[0].length ?? 1) - 1 : dashBefore(text, start - 1);
}
