import { AsyncLocalStorage } from "node:async_hooks";
import { newShortId } from "./identity.ts";

/** Lists the servers that a call has come through. The standard `Via` would mark it as sent by a proxy. */
export const VIA_HEADER = "x-thumbwheel-via";

/** On a live check's calls. Every server refuses it, as a worker's own mark is not that of its server. */
export const LIVE_MARK = "live-check";

const OWN_MARK = newShortId();
const trails = new AsyncLocalStorage<string>();

export function hasBeenHere(via: string | undefined): boolean {
  return [OWN_MARK, LIVE_MARK].some((mark) => via?.includes(mark));
}

/** The header's value for a call that is made on behalf of one that came with `via`. */
export function onwardTrail(via?: string): string {
  return via ? `${via}, ${OWN_MARK}` : OWN_MARK;
}

/**
 * Marks every request that `work` sends, so that this server refuses one that comes back to it. It is for work
 * that a call to /v1 sets off: a served app, or a judge of live traffic. A run is not, so it may test a served app.
 */
export function markingCalls<Value>(work: () => Value, via?: string): Value {
  return trails.run(onwardTrail(via), work);
}

export function withTrail(headers: Record<string, string>): Record<string, string> {
  const trail = trails.getStore();
  return trail ? { ...headers, [VIA_HEADER]: trail } : headers;
}
