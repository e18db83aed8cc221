import { setTimeout as sleep } from "node:timers/promises";
import { Slots } from "../base/slots.ts";

export interface Place {
  name: string;
  /** Never fails. */
  leave(): Promise<void>;
}

/** How the processes on one database keep each other out of a place. */
export interface PlaceLocks {
  /** Locks the first of these that no other process has, and gives its name. */
  lockFirst(names: string[]): Promise<string | undefined>;
  unlock(name: string): Promise<void>;
}

/** SQLite has one server, so there is no other process to keep out. */
export const NO_OTHER_PROCESS: PlaceLocks = { lockFirst: async ([first]) => first, unlock: async () => {} };

/** Named places that have one holder at a time, over all processes. A process that dies leaves its own. */
export class Places {
  readonly #locks: PlaceLocks;
  readonly #held = new Set<string>();
  readonly #asking = new Slots(1);
  readonly #lines = new Map<string, Slots>();

  constructor(locks: PlaceLocks) {
    this.#locks = locks;
  }

  /** Takes the first of these that is free, if any is. */
  async tryAny(names: string[]): Promise<Place | undefined> {
    await this.#asking.take();
    try {
      const free = names.filter((name) => !this.#held.has(name));
      const name = free.length > 0 ? await this.#locks.lockFirst(free) : undefined;
      if (name === undefined) return undefined;
      this.#held.add(name);
      return { name, leave: () => this.#locks.unlock(name).then(() => void this.#held.delete(name)) };
    } finally {
      this.#asking.giveBack();
    }
  }

  /** Waits for one of `count` places of this kind, also while the database is away. */
  async take(kind: string, count: number, signal: AbortSignal, pollMs = 20): Promise<Place> {
    const names = Array.from({ length: count }, (_, index) => `${kind} ${index}`);
    const line = this.#lines.get(kind) ?? new Slots(1);
    this.#lines.set(kind, line);
    await line.take(signal);
    try {
      for (;;) {
        signal.throwIfAborted();
        const place = await this.tryAny(names).catch(() => sleep(10 * pollMs, undefined));
        if (place) return place;
        // Not woken by this process's own leavers, who would then never let another process have a turn.
        await sleep(pollMs * (0.5 + Math.random()));
      }
    } finally {
      line.giveBack();
    }
  }
}
