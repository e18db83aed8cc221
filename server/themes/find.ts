import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../shared/errors.ts";
import { plural } from "../../shared/format.ts";
import type { Themes } from "../../shared/live/theme.ts";
import { hashOf } from "../base/identity.ts";
import { SharedWork } from "../base/shared-work.ts";
import { type Entry, type Group, groupEntries } from "./grouping/grouping.ts";
import { embedTexts, NotAsked, nameGroups, type ThemeSetup } from "./models.ts";

/** Every pair of items is compared, so time and memory grow with the square of this. */
export const MOST_ITEMS = 2000;
export const OTHER = "other";
/** A slower model's names come with a later request. */
const WAIT_FOR_NAMES_MS = 5000;
/** A model that failed is left alone for this long, so that each visit does not wait for it again. */
const RETRY_AFTER_MS = 30_000;

export interface Found {
  /** The last holds what fits no theme, and may be empty. */
  groups: (Group & { id: string })[];
  method: Pick<Themes, "embeddingModel" | "namingModel" | "awaitsNames" | "warnings">;
  failedAt?: number;
}

const groupings = new SharedWork<Found>(8);
/** One naming at a time in a project, so that a busy inbox does not pile up calls. */
const projectsBeingNamed = new Set<number>();

export function logIdsOf({ typical }: Group): string[] {
  return typical.flat().map(({ logId }) => logId);
}

function noteFailure(
  { operator }: ThemeSetup,
  found: Found,
  words: string,
  model: string,
  error: unknown,
): void {
  const isLate = error instanceof Error && ["TimeoutError", "AbortError"].includes(error.name);
  const cause = isLate ? "it took too long. The next try goes on where this one stopped." : messageOf(error);
  found.method.warnings.push(
    error instanceof NotAsked
      ? `${words} until an editor opens them, as your role cannot call ${model}.`
      : `${words}, as ${model} failed: ${operator.environment.mask(cause)}`,
  );
  found.failedAt = Date.now();
}

async function group(setup: ThemeSetup, entries: Entry[]): Promise<Found> {
  const { embedding_model: model, model: namer } = setup.operator.config.themes;
  const found: Found = {
    groups: [],
    method: { embeddingModel: null, namingModel: null, awaitsNames: false, warnings: [] },
  };
  let groups: Group[] | undefined;
  try {
    if (model) groups = await groupEntries(entries, (texts) => embedTexts(setup, model, texts));
    found.method.embeddingModel = model ?? null;
  } catch (error) {
    noteFailure(setup, found, "These are grouped by their words", String(model), error);
  }
  groups ??= await groupEntries(entries);

  const placed = new Set(groups.flatMap(({ typical }) => typical.flat()));
  const rest = entries.filter((entry) => !placed.has(entry)).map((entry) => [entry]);
  found.groups = [
    ...groups.map((one) => ({ ...one, id: logIdsOf(one).find((id) => id !== OTHER) ?? "" })),
    { id: OTHER, name: "Everything else", keywords: [], typical: rest, varied: rest },
  ];
  found.method.awaitsNames = namer !== undefined && groups.length > 0;
  return found;
}

/** A theme keeps the name from its words where the model gives none, or one that a larger theme has. */
async function rename(setup: ThemeSetup, model: string, found: Found): Promise<void> {
  // Where all say the same, and that fits, no name is better.
  const isQuoted = ({ typical, name }: Group): boolean => typical.length === 1 && !name.endsWith("…");
  const groups = found.groups.filter((one) => one.id !== OTHER && !isQuoted(one));
  projectsBeingNamed.add(setup.projectId);
  try {
    const names = await nameGroups(setup, model, groups);
    const keys = names.map((name) => name?.toLowerCase());
    for (const [index, one] of groups.entries())
      if (keys.indexOf(keys[index]) === index) one.name = names[index] ?? one.name;
    const unnamed = names.filter((name) => name === undefined).length;
    if (unnamed > 0)
      found.method.warnings.push(`${model} gave no usable name for ${plural(unnamed, "theme")}.`);
    if (unnamed < names.length) found.method.namingModel = model;
  } catch (error) {
    noteFailure(setup, found, "These are named by their words", model, error);
  } finally {
    found.method.awaitsNames = false;
    projectsBeingNamed.delete(setup.projectId);
  }
}

/**
 * With the operator's models where there are any and they answer, and otherwise by words. Only `mayRetry` asks a
 * failed model again, so that a theme does not change under someone who is working through it.
 */
export async function findThemes(setup: ThemeSetup, entries: Entry[], mayRetry: boolean): Promise<Found> {
  const { themes: settings } = setup.operator.config;
  const sorted = entries.toSorted((a, b) => (a.logId < b.logId ? -1 : 1));
  const key = hashOf([setup.projectId, setup.mayCallModels, settings, sorted]);
  const found = await groupings.get(key, () => group(setup, sorted));
  if (mayRetry && found.failedAt !== undefined && Date.now() - found.failedAt > RETRY_AFTER_MS) {
    groupings.forget(key);
    return findThemes(setup, entries, false);
  }
  if (settings.model && found.method.awaitsNames && !projectsBeingNamed.has(setup.projectId))
    await Promise.race([
      rename(setup, settings.model, found),
      sleep(WAIT_FOR_NAMES_MS, undefined, { ref: false }),
    ]);
  // A copy, as names may arrive while the reply is being put together.
  return { groups: found.groups.map((one) => ({ ...one })), method: structuredClone(found.method) };
}
