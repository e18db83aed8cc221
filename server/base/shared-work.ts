/** Keeps what the last few keys gave, and lets callers with one key share the work. */
export class SharedWork<Value> {
  readonly #started = new Map<string, Promise<Value>>();
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  /** A caller that waited on another's failed work tries for itself, as that one may only have been cancelled. */
  async get(key: string, work: () => Promise<Value>): Promise<Value> {
    const waitedOn = this.#started.get(key);
    if (!waitedOn) return this.#start(key, work);
    this.#started.delete(key);
    this.#started.set(key, waitedOn);
    return waitedOn.catch(() => this.get(key, work));
  }

  forget(key: string): void {
    this.#started.delete(key);
  }

  #start(key: string, work: () => Promise<Value>): Promise<Value> {
    const started = work().catch((error: unknown) => {
      if (this.#started.get(key) === started) this.#started.delete(key);
      throw error;
    });
    this.#started.set(key, started);
    for (const oldest of [...this.#started.keys()].slice(0, -this.#most)) this.#started.delete(oldest);
    return started;
  }
}
