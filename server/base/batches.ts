import { UserError } from "../../shared/errors.ts";

/** Sends the items at once or, where that is too large for a request, in halves. */
export async function inHalves<Item, Reply>(
  items: Item[],
  send: (some: Item[]) => Promise<Reply>,
): Promise<Reply[]> {
  try {
    return [await send(items)];
  } catch (error) {
    if (items.length < 2 || !(error instanceof UserError && error.code === "too_large")) throw error;
    const half = Math.ceil(items.length / 2);
    return [...(await inHalves(items.slice(0, half), send)), ...(await inHalves(items.slice(half), send))];
  }
}

/** Items that arrive during a request share the next one. Each is given the reply to its batch. */
export function gathered<Item, Reply>(
  send: (items: Item[]) => Promise<Reply>,
  mostItems = 100,
): (item: Item) => Promise<Reply> {
  let open: { items: Item[]; reply: Promise<Reply> } | undefined;
  let previous: Promise<unknown> = Promise.resolve();

  return (item) => {
    if (!open || open.items.length >= mostItems) {
      const items: Item[] = [];
      const reply = previous.then(() => {
        if (open?.items === items) open = undefined;
        return send(items);
      });
      // What the last batch sets going gets the time to join.
      previous = reply.catch(() => {}).then(() => new Promise(setImmediate));
      open = { items, reply };
    }
    open.items.push(item);
    return open.reply;
  };
}
