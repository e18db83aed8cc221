import { UserError } from "../../shared/errors.ts";
import type { Theme } from "../../shared/live/theme.ts";
import { groupBy } from "../db/queries.ts";
import { type Found, logIdsOf, OTHER } from "./find.ts";
import type { Entry } from "./grouping/grouping.ts";

const EXAMPLES = 3;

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
export function largestFirst<Kind extends Theme>(themes: Kind[]): Kind[] {
  const rank = ({ id, count }: Theme): number => (id === OTHER ? 0 : count);
  return themes.filter(({ count }) => count > 0).sort((a, b) => rank(b) - rank(a));
}
