import type { Page } from "../../shared/api.ts";

/** Spread into an infinite query over a list of the API. */
export const PAGED = {
  initialPageParam: undefined as string | undefined,
  getNextPageParam: (page: Page<unknown>) => page.nextCursor ?? undefined,
};

export function itemsOf<Item>({ pages }: { pages: Page<Item>[] }): Item[] {
  return pages.flatMap(({ items }) => items);
}
