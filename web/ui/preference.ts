import { useSyncExternalStore } from "react";

export interface Preference {
  get: () => string;
  set: (value: string) => void;
  subscribe: (listener: () => void) => () => void;
}

/** A text that this browser remembers, in step across its tabs. */
export function createPreference(name: string, fallback: string): Preference {
  const key = `thumbwheel.${name}`;
  // Where storage is blocked, the choice lasts as long as the page does.
  let unsaved: string | undefined;
  return {
    get() {
      try {
        return unsaved ?? localStorage.getItem(key) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value) {
      try {
        localStorage.setItem(key, value);
      } catch {
        unsaved = value;
      }
      dispatchEvent(new StorageEvent("storage", { key }));
    },
    subscribe(listener) {
      addEventListener("storage", listener);
      return () => removeEventListener("storage", listener);
    },
  };
}

export function usePreference({ subscribe, get }: Preference): string {
  return useSyncExternalStore(subscribe, get);
}
