import type { Db, Tx, TxOptions } from "./types.ts";

/**
 * Gathers items into few large writes. The function that it returns resolves once its item is committed, and
 * items that arrive during a write share the next one.
 */
export function batched<Item>(
  db: Db,
  write: (tx: Tx, items: Item[]) => Promise<void>,
  options?: TxOptions,
): (item: Item) => Promise<void> {
  let open: { items: Item[]; committed: Promise<void> } | undefined;
  let previous: Promise<unknown> = Promise.resolve();

  return (item) => {
    if (!open) {
      const items: Item[] = [];
      const close = (): void => {
        if (open?.items === items) open = undefined;
      };
      const committed = previous
        .then(() =>
          db.tx((tx) => {
            close();
            return write(tx, items);
          }, options),
        )
        .finally(close);
      previous = committed.catch(() => {});
      open = { items, committed };
    }
    open.items.push(item);
    return open.committed;
  };
}
