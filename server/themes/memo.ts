import { hashOf } from "../base/identity.ts";

const KEPT = 8;

/** Keeps the last few results by all that they depend on. Requests that arrive together share the work. */
export class Memo<Value> {
  readonly #kept = new Map<string, { value: Promise<Value>; until: number }>();
  readonly #lifeMs: (value: Value) => number;

  constructor(lifeMs: (value: Value) => number = () => Number.POSITIVE_INFINITY) {
    this.#lifeMs = lifeMs;
  }

  get(inputs: unknown[], work: () => Promise<Value>): Promise<Value> {
    const key = hashOf(inputs);
    const known = this.#kept.get(key);
    if (known && known.until > Date.now()) return known.value;
    const entry = { value: work(), until: Number.POSITIVE_INFINITY };
    entry.value.then(
      (value) => {
        entry.until = Date.now() + this.#lifeMs(value);
      },
      () => this.#kept.delete(key),
    );
    this.#kept.set(key, entry);
    for (const old of [...this.#kept.keys()].slice(0, -KEPT)) this.#kept.delete(old);
    return entry.value;
  }
}
