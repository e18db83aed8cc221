import type { Attachment } from "../../../../shared/datasets/attachment.ts";
import { isRecord, isSame, type Path, textOf } from "../../../../shared/values.ts";
import { type Draft, LABELS, type TurnDraft } from "./draft.ts";

/** A field that someone else changed while the case was open. */
export interface TheirChange {
  path: Path;
  label: string;
  before: unknown;
  theirs: unknown;
  /** Set where the field was changed here too, and differently. */
  clash?: { mine: unknown };
}

function isTyped(value: unknown): value is { text: string } {
  return isRecord(value) && typeof value.isJson === "boolean";
}

/** The keys under which these versions of a value can be merged part by part. */
function partsOf(path: Path, sides: unknown[]): Path | undefined {
  if (sides.every(isRecord) && !sides.some(isTyped)) return [...new Set(sides.flatMap(Object.keys))];
  if (path.at(-1) !== "turns" || !sides.every(Array.isArray)) return undefined;
  // Once a turn has been added or removed, it cannot be told which turn is which.
  return new Set(sides.map(({ length }) => length)).size === 1 ? [...(sides[0] ?? []).keys()] : undefined;
}

function labelOf([field, part, ofTurn]: Path, isConversation: boolean): string {
  if (field === "columns") return String(part);
  const label = LABELS[(ofTurn ?? field) as keyof typeof LABELS];
  return ofTurn && isConversation ? `${label} in turn ${Number(part) + 1}` : label;
}

export function withValueAt<Whole>(whole: Whole, [key, ...rest]: Path, value: unknown): Whole {
  if (key === undefined) return value as Whole;
  if (Array.isArray(whole))
    return whole.with(Number(key), withValueAt(whole[Number(key)], rest, value)) as Whole;
  const entries = Object.entries({ ...whole, [key]: withValueAt(whole[key as keyof Whole], rest, value) });
  return Object.fromEntries(entries.filter(([, part]) => part !== undefined)) as Whole;
}

/** Takes their changes into my draft, field by field. Where both changed a field, mine stays until I choose. */
export function mergeDrafts(
  base: Draft,
  mine: Draft,
  theirs: Draft,
): { draft: Draft; changes: TheirChange[] } {
  function changesAt(path: Path, sides: unknown[]): TheirChange[] {
    const [before, my, their] = sides;
    if (isSame(before, their)) return [];
    const parts = partsOf(path, sides);
    if (parts)
      return parts.flatMap((key) =>
        changesAt(
          [...path, key],
          sides.map((side) => (side as Record<string, unknown>)[key]),
        ),
      );
    const clash = isSame(my, before) || isSame(my, their) ? undefined : { mine: my };
    return [{ path, label: labelOf(path, theirs.turns.length > 1), before, theirs: their, clash }];
  }
  const changes = changesAt([], [base, mine, theirs]);
  const taken = changes.filter(({ clash }) => !clash);
  return {
    draft: taken.reduce((draft, change) => withValueAt(draft, change.path, change.theirs), mine),
    changes,
  };
}

function turnInWords(turn: TurnDraft, index: number): string {
  const fields = Object.entries(turn).map(([field, value]) => [
    LABELS[field as keyof TurnDraft],
    inWords([], value),
  ]);
  return [`Turn ${index + 1}`, ...fields.filter(([, text]) => text).map((field) => field.join(": "))].join(
    "\n",
  );
}

export function inWords(path: Path, value: unknown): string {
  if (isTyped(value)) return value.text;
  if (!Array.isArray(value)) return textOf(value);
  if (path[0] === "turns") return value.map(turnInWords).join("\n\n");
  return (value as Attachment[])
    .map(({ name, selected }) => (selected ? name : `${name} (not selected)`))
    .join("\n");
}
