import { del, get, set } from "idb-keyval";
import { use, useSyncExternalStore } from "react";
import { toast } from "sonner";
import { useSession } from "../access/session.tsx";

/** Carries the key of each value that is written, so that no tab saves its stale copy over another's edits. */
const otherTabs = new BroadcastChannel("thumbwheel.remembered");

/** A value that outlasts the page. It is in IndexedDB, as a draft's documents can outgrow localStorage. */
export class Remembered<Value> {
  readonly loaded: Promise<void>;
  readonly #key: string;
  readonly #listeners = new Set<() => void>();
  #value: Value | undefined;
  #isWriting = false;
  #edits = 0;

  constructor(key: string, revive?: (stored: Value) => Value) {
    this.#key = `thumbwheel.${key}`;
    this.loaded = this.#read(revive);
    // What needs reviving is tied to its page, as an answer that is arriving is.
    if (!revive) otherTabs.addEventListener("message", ({ data }) => data === this.#key && this.#read());
  }

  get = (): Value | undefined => this.#value;

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  set(value: Value | undefined): void {
    this.#edits += 1;
    this.#show(value);
    if (!this.#isWriting) void this.#write();
  }

  async #read(revive = (stored: Value) => stored): Promise<void> {
    const edits = this.#edits;
    try {
      const stored = await get<Value>(this.#key);
      if (!this.#isWriting && this.#edits === edits) this.#show(stored && revive(stored));
    } catch {
      // Without storage the page still works, and the first write says so.
    }
  }

  #show(value: Value | undefined): void {
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }

  /** One write at a time, and then the latest value, so that typing never queues up copies. */
  async #write(): Promise<void> {
    this.#isWriting = true;
    try {
      for (let written: Value | undefined | null = null; written !== this.#value; ) {
        written = this.#value;
        await (written === undefined ? del(this.#key) : set(this.#key, written));
      }
      otherTabs.postMessage(this.#key);
    } catch {
      toast.error("This browser cannot keep your changes. Save before you close the page.", { id: "unkept" });
    }
    this.#isWriting = false;
  }
}

const opened = new Map<string, Remembered<unknown>>();

/** Suspends until it has been read. Each account has its own. `revive` sees what an earlier page left. */
export function useRemembered<Value>(
  parts: unknown[],
  revive?: (stored: Value) => Value,
): [Value | undefined, Remembered<Value>] {
  const key = JSON.stringify([useSession().user?.id, ...parts]);
  const store = (opened.get(key) as Remembered<Value> | undefined) ?? new Remembered(key, revive);
  opened.set(key, store as Remembered<unknown>);
  use(store.loaded);
  return [useSyncExternalStore(store.subscribe, store.get), store];
}
