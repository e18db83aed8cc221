import { setImmediate } from "node:timers/promises";

const SLICE_MS = 10;
let sliceStart = 0;

/** Lets other requests in, once this work has had the process for a slice. Await it in every long loop. */
export async function giveWay(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await setImmediate();
  sliceStart = performance.now();
}

export async function mapGivingWay<Item, Result>(
  items: Item[],
  work: (item: Item, index: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) {
    results.push(work(item, index));
    await giveWay();
  }
  return results;
}
