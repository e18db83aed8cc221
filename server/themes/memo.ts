import { hashOf } from "../base/identity.ts";

const KEPT = 8;

/** Keeps the last few results by all that they depend on. Requests that arrive together share the work. */
export class Memo<Value> {
  readonly #kept = new Map<string, Promise<Value>>();

  get(inputs: unknown[], work: () => Promise<Value>): Promise<Value> {
    const key = hashOf(inputs);
    const value = this.#kept.get(key) ?? work();
    value.catch(() => this.#kept.delete(key));
    this.#kept.set(key, value);
    for (const old of [...this.#kept.keys()].slice(0, -KEPT)) this.#kept.delete(old);
    return value;
  }

  forget(inputs: unknown[]): void {
    this.#kept.delete(hashOf(inputs));
  }
}
