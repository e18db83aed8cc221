import type { InboxItem, InboxState } from "../../shared/feedback/inbox.ts";
import type { InboxTheme, InboxThemeDetail, ThemeBasis, Themes } from "../../shared/live/theme.ts";
import { giveWay } from "../base/pace.ts";
import { countInbox, listInbox } from "../feedback/inbox/inbox.ts";
import { coverageOf } from "./coverage.ts";
import { type Found, findThemes, MOST_ITEMS, OTHER } from "./find.ts";
import { entriesOf, problemOf } from "./inbox-texts.ts";
import type { ThemeSetup } from "./models.ts";
import { firstOfEach, groupWith, largestFirst, oneOfEach, themeOf } from "./themes.ts";

/** This many promoted and as many dismissed chats are grouped too, unseen, so that triage shifts no theme. */
const MOST_HANDLED = 200;
const SAMPLE = 5;
const PAGE = 500;

async function firstOf({ db, projectId }: ThemeSetup, state: InboxState, most: number): Promise<InboxItem[]> {
  const items: InboxItem[] = [];
  let cursor: string | undefined;
  do {
    const page = await listInbox(db, projectId, {
      state,
      cursor,
      limit: Math.min(PAGE, most - items.length),
    });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
    await giveWay();
  } while (cursor && items.length < most);
  return items;
}

async function groupInbox(
  setup: ThemeSetup,
  by: ThemeBasis,
  { mayRetry = false } = {},
): Promise<{ found: Found; themes: InboxTheme[]; open: Map<string, InboxItem> }> {
  const waiting = await firstOf(setup, "open", MOST_ITEMS);
  const promoted = await firstOf(setup, "promoted", MOST_HANDLED);
  const dismissed = await firstOf(setup, "dismissed", MOST_HANDLED);
  const all = new Map([...waiting, ...promoted, ...dismissed].map((item) => [item.logId, item]));
  const open = new Map(waiting.map((item) => [item.logId, item]));
  const shown = new Map(waiting.map((item) => [item.logId, { input: item.input, problem: problemOf(item) }]));
  const promotable = new Map([...open].filter(([, { input }]) => input.trim() !== ""));

  const found = await findThemes(setup, await entriesOf([...all.values()], by), mayRetry);
  const members = found.groups
    .filter(({ id }) => id !== OTHER)
    .map(({ typical }) => typical.flat().flatMap(({ logId }) => all.get(logId) ?? []));
  const coverage = await coverageOf(setup.db, setup.projectId, members, {
    promoted: promoted.map(({ logId }) => logId),
    // That a case asks something alike says nothing of a problem such as "too long".
    withSimilar: by === "topic",
  });
  const themes = found.groups.map((group, index) => {
    const theme = themeOf(group, shown);
    const candidates = [
      ...oneOfEach(group.varied, promotable),
      ...theme.logIds.filter((id) => promotable.has(id)),
    ];
    return {
      ...theme,
      powerUsers: theme.logIds.filter((logId) => open.get(logId)?.powerUser).length,
      app: open.get(theme.logIds[0] ?? "")?.app ?? null,
      sample: firstOfEach(candidates, (logId) => open.get(logId)?.input).slice(0, SAMPLE),
      coverage: coverage[index] ?? null,
    };
  });
  return { found, themes, open };
}

export async function inboxThemes(setup: ThemeSetup, by: ThemeBasis): Promise<Themes<InboxTheme>> {
  const { found, themes, open } = await groupInbox(setup, by, { mayRetry: true });
  const total = open.size < MOST_ITEMS ? open.size : (await countInbox(setup.db, setup.projectId)).open;
  return { by, total, grouped: open.size, ...found.method, themes: largestFirst(themes) };
}

export async function inboxTheme(setup: ThemeSetup, by: ThemeBasis, id: string): Promise<InboxThemeDetail> {
  const { found, themes, open } = await groupInbox(setup, by);
  const theme = themes[found.groups.indexOf(groupWith(found, id))] as InboxTheme;
  return { ...theme, chats: theme.logIds.flatMap((logId) => open.get(logId) ?? []) };
}
