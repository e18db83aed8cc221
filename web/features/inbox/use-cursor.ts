import { useEffect, useState } from "react";
import { NavigationType, useNavigationType } from "react-router";
import { useAddress } from "../../ui/use-address.ts";
import { useShortcut } from "../../ui/use-shortcut.ts";

export interface Cursor<Item> {
  current: Item | undefined;
  /** The address names an item, which on a phone takes the list's place. */
  isOpen: boolean;
  open(item: Item): void;
  close(): void;
  moveTo(key: string): void;
  /** Moves on to the next item that stays. */
  leave(keys: string[]): void;
}

interface Paging {
  hasNextPage: boolean;
  isFetching: boolean;
  fetchNextPage(): unknown;
}

/** An address may name an item that has left the list, so the search for it has an end. */
const MOST_SEARCHED = 1000;

/** The item on screen. It stays there while others arrive, J and K move it, and `param` keeps it in the address. */
export function useCursor<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  param: string,
  { hasNextPage, isFetching, fetchNextPage }: Paging,
): Cursor<Item> {
  const { params, change } = useAddress();
  const named = params.get(param);
  // Keys can come faster than the address changes, so the address leads only on Back and Forward.
  const [pinned, setPinned] = useState(named);
  const isHistory = useNavigationType() === NavigationType.Pop;
  useEffect(() => {
    if (isHistory && named !== null) setPinned(named);
  }, [isHistory, named]);

  const keys = items.map(keyOf);
  const found = keys.indexOf(pinned ?? "");
  // A refresh can take the item off the list before `leave` is called, and its place must not be lost.
  const [lastPlace, setLastPlace] = useState(0);
  if (found >= 0 && found !== lastPlace) setLastPlace(found);
  const index = found >= 0 ? found : Math.max(0, Math.min(lastPlace, keys.length - 1));
  const isSearching = found < 0 && pinned !== null && hasNextPage && items.length < MOST_SEARCHED;
  if (pinned === null && keys[0] !== undefined) setPinned(keys[0]);
  const needsMore = hasNextPage && !isFetching && (isSearching || index > items.length - 5);
  useEffect(() => {
    if (needsMore) fetchNextPage();
  }, [needsMore, fetchNextPage]);

  const name = (key: string | undefined, replace: boolean): void => change({ [param]: key }, { replace });
  function moveTo(key: string | undefined): void {
    setPinned(key ?? null);
    name(key, true);
  }
  const step = (by: number) => (): void => moveTo(keys[index + by] ?? keys[index]);
  useShortcut("j", step(1), { repeats: true });
  useShortcut("k", step(-1), { repeats: true });

  return {
    current: isSearching ? undefined : items[index],
    isOpen: named !== null,
    open(item) {
      setPinned(keyOf(item));
      name(keyOf(item), named !== null);
    },
    close: () => name(undefined, true),
    moveTo,
    leave(leaving) {
      const stays = (key: string): boolean => !leaving.includes(key);
      const next = keys.slice(index).find(stays) ?? keys.findLast(stays);
      if (named === null) setPinned(next ?? null);
      else moveTo(next);
    },
  };
}
