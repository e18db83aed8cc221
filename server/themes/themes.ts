import { messageOf, UserError } from "../../shared/errors.ts";
import { plural } from "../../shared/format.ts";
import type { Theme, Themes } from "../../shared/theme.ts";
import { groupBy } from "../db/queries.ts";
import { type Entry, type Group, groupEntries } from "./grouping.ts";
import { Memo } from "./memo.ts";
import { embedTexts, nameGroups, type ThemeSetup } from "./models.ts";

/** Every pair of items is compared, so time and memory grow with the square of this. */
export const MOST_ITEMS = 2000;
export const OTHER = "other";
const EXAMPLES = 3;
/** A model that failed is left alone for this long, so that each click does not wait for it again. */
const RETRY_AFTER_MS = 15_000;

export type Method = Pick<Themes, "embeddingModel" | "namingModel" | "notices">;

export interface Found {
  /** The last holds what fits no theme, and may be empty. */
  groups: (Group & { id: string })[];
  method: Method;
}

async function findAfresh(setup: ThemeSetup, entries: Entry[]): Promise<Found> {
  const { config, environment } = setup.operator;
  const { embedding_model: embeddingModel, model } = config.themes;
  const method: Method = { embeddingModel: null, namingModel: null, notices: [] };
  const notice = (words: string) => (error: unknown) => {
    const isLate = error instanceof Error && ["TimeoutError", "AbortError"].includes(error.name);
    const cause = isLate
      ? "It took too long. The next try goes on where this one stopped."
      : messageOf(error);
    method.notices.push(
      `${words} ${environment.mask(cause).replace(/^./, (letter) => letter.toUpperCase())}`,
    );
    return undefined;
  };

  let groups: Group[] | undefined;
  if (embeddingModel) {
    groups = await groupEntries(entries, (texts) => embedTexts(setup, embeddingModel, texts)).catch(
      notice(`These are grouped by their words, as ${embeddingModel} failed.`),
    );
    if (groups) method.embeddingModel = embeddingModel;
  }
  groups ??= await groupEntries(entries);

  if (model && groups.length > 0) {
    const names = await nameGroups(setup, model, groups).catch(
      notice(`These are named by their words, as ${model} failed.`),
    );
    const taken = new Set<string>();
    for (const [index, group] of groups.entries()) {
      const name = names?.[index];
      if (name === undefined || taken.has(name.toLowerCase())) continue;
      taken.add(name.toLowerCase());
      group.name = name;
      method.namingModel = model;
    }
    const untitled = names?.filter((name) => name === undefined).length ?? 0;
    if (untitled > 0) method.notices.push(`${model} gave no usable name for ${plural(untitled, "theme")}.`);
  }

  const placed = new Set(groups.flatMap(({ typical }) => typical.flat()));
  const rest = entries.filter((entry) => !placed.has(entry)).map((entry) => [entry]);
  return {
    groups: [
      ...groups.map((group) => ({ ...group, id: logIdsOf(group).find((id) => id !== OTHER) ?? "" })),
      { id: OTHER, name: "Everything else", keywords: [], typical: rest, varied: rest },
    ],
    method,
  };
}

const memo = new Memo<Found>(({ method }) =>
  method.notices.length > 0 ? RETRY_AFTER_MS : Number.POSITIVE_INFINITY,
);

/** With the operator's models where there are any and they answer, and otherwise by words. */
export function findThemes(setup: ThemeSetup, entries: Entry[]): Promise<Found> {
  const sorted = entries.toSorted((a, b) => (a.logId < b.logId ? -1 : 1));
  return memo.get([setup.projectId, setup.operator.config.themes, sorted], () => findAfresh(setup, sorted));
}

export function logIdsOf({ typical }: Group): string[] {
  return typical.flat().map(({ logId }) => logId);
}

/** Any log of a theme leads to it, so that a link holds while new items shift the themes. */
export function groupWith({ groups }: Found, id: string): Found["groups"][number] {
  const group = groups.find((one) => one.id === id) ?? groups.find((one) => logIdsOf(one).includes(id));
  if (!group) throw new UserError(`No theme holds the log "${id}". List the themes again.`, "not_found");
  return group;
}

/** One log for each wording, of those that `shown` has. */
export function oneOfEach(wordings: Entry[][], shown: Map<string, unknown>): string[] {
  return wordings.flatMap((same) => same.find(({ logId }) => shown.has(logId))?.logId ?? []);
}

export function themeOf(
  group: Found["groups"][number],
  shown: Map<string, { input: string; problem: string | null }>,
): Theme {
  const { id, name, keywords, typical } = group;
  const logIds = logIdsOf(group).filter((logId) => shown.has(logId));
  const candidates = [...new Set([...oneOfEach(typical, shown), ...logIds])].map((logId) => {
    const { input = "", problem = null } = shown.get(logId) ?? {};
    return { logId, input, problem };
  });
  const examples = firstOfEach(candidates, ({ input, problem }) => `${input}\n${problem}`).slice(0, EXAMPLES);
  return { id, name, keywords, count: logIds.length, examples, logIds };
}

export function firstOfEach<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].flatMap((same) => same.slice(0, 1));
}

/** The largest first, and what fits none last. */
export function inOrder<Kind extends Theme>(themes: Kind[]): Kind[] {
  const rank = ({ id, count }: Theme): number => (id === OTHER ? 0 : count);
  return themes.filter(({ count }) => count > 0).sort((a, b) => rank(b) - rank(a));
}
