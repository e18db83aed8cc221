import { TooSoon } from "../../shared/errors.ts";
import type { Db } from "../db/types.ts";
import type { Grant } from "../feedback/tokens.ts";

const WINDOW_MS = 60_000;
const MOST_CALLS = 60;

const windows = new WeakMap<Db, { endsAt: number; calls: Map<string, number> }>();

/** Anyone who opens a user's page gets a token. Counted in memory, so that a refusal costs no write. */
export function countTokenCall(db: Db, { projectId, userId, logId }: Grant): void {
  const now = Date.now();
  let window = windows.get(db);
  if (!window || window.endsAt <= now) {
    window = { endsAt: now + WINDOW_MS, calls: new Map() };
    windows.set(db, window);
  }
  const holder = JSON.stringify([projectId, userId, logId]);
  const calls = (window.calls.get(holder) ?? 0) + 1;
  window.calls.set(holder, calls);
  if (calls <= MOST_CALLS) return;
  const seconds = Math.ceil((window.endsAt - now) / 1000);
  throw new TooSoon(
    `A feedback token takes ${MOST_CALLS} calls a minute. Try again in ${seconds} s.`,
    seconds,
  );
}
