import { messageOf } from "../../shared/errors.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { type Api, backOffMs, isTransient } from "./api.ts";
import { onProcessEnd, sendWhileExiting } from "./exit.ts";

const MOST_BYTES = 64 * MB;
const BATCH_LOGS = 500;
const BATCH_BYTES = 4 * MB;
const GATHER_MS = 200;
const SEND_MS = 10_000;
export const WARNING_GAP_MS = 60_000;
/** A server that is away is waited for. A batch that keeps breaking it would hold up all the others. */
const TRIES_AT_500 = 5;

interface Entry {
  json: string;
  bytes: number;
}

function firstBatch(entries: Entry[]): Entry[] {
  let total = 0;
  return entries.slice(0, BATCH_LOGS).filter(({ bytes }, index) => {
    total += bytes;
    return index === 0 || total <= BATCH_BYTES;
  });
}

function bodyOf(batch: Entry[]): string {
  return `{"logs":[${batch.map(({ json }) => json).join(",")}]}`;
}

/** The buffers that have something left to send or to report. */
const unsettled = new Set<LogBuffer>();
let isListening = false;

function settleAtExit(buffer: LogBuffer): void {
  unsettled.add(buffer);
  if (isListening) return;
  isListening = true;
  onProcessEnd(() => {
    for (const each of unsettled) each.settle();
  });
}

/** Sends logs in the background. A log leaves it only once the server has answered for it. */
export class LogBuffer {
  dropped = 0;
  readonly #api: Api;
  readonly #capacity: number;
  readonly #entries: Entry[] = [];
  readonly #flushes = new Set<() => void>();
  #bytes = 0;
  #timer: NodeJS.Timeout | undefined;
  #isSending = false;
  #failures = 0;
  #triesAt500 = 0;
  #fault = "";
  #unreported = { count: 0, cause: "" };
  #warnedAt = -Infinity;

  constructor(api: Api, capacity: number) {
    this.#api = api;
    this.#capacity = capacity;
  }

  add(json: string): void {
    const bytes = Buffer.byteLength(json);
    if (bytes > LIMITS.logBytes) {
      this.drop(1, `A log is larger than the limit of ${LIMITS.logBytes / MB} MB.`);
    } else if (this.#entries.length >= this.#capacity || this.#bytes + bytes > MOST_BYTES) {
      this.drop(
        1,
        `The buffer is full. ${this.#fault || "Await flush() now and then, or raise bufferSize."}`,
      );
    } else {
      this.#entries.push({ json, bytes });
      this.#bytes += bytes;
      settleAtExit(this);
      if (!this.#timer && !this.#isSending) this.#sendIn(GATHER_MS);
    }
  }

  drop(count: number, cause: string): void {
    this.dropped += count;
    // Later, so that a burst makes one warning.
    if (this.#unreported.count === 0)
      setTimeout(() => this.#warn(), Math.max(0, this.#warnedAt + WARNING_GAP_MS - Date.now())).unref();
    this.#unreported = { count: this.#unreported.count + count, cause };
    settleAtExit(this);
  }

  flush(timeoutMs: number): Promise<boolean> {
    if (this.#entries.length === 0) return Promise.resolve(true);
    if (!this.#isSending) this.#sendIn(0);
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        this.#flushes.delete(end);
        resolve(this.#entries.length === 0);
      };
      const timer = setTimeout(end, Math.min(timeoutMs, 2 ** 31 - 1));
      this.#flushes.add(end);
    });
  }

  /** The last try, which blocks. */
  settle(): void {
    const count = this.#entries.length;
    const bodies: string[] = [];
    while (this.#entries.length > 0)
      bodies.push(bodyOf(this.#entries.splice(0, firstBatch(this.#entries).length)));
    const lost = count && count - sendWhileExiting(`${this.#api.root}/logs`, this.#api.headers, bodies);
    if (lost > 0)
      this.drop(lost, this.#fault || `The process ended, and ${this.#api.root} did not take them.`);
    this.#warn();
  }

  #warn(): void {
    const { count, cause } = this.#unreported;
    if (count === 0) return;
    console.warn(`Thumbwheel dropped ${count} ${count === 1 ? "log" : "logs"}. ${cause}`);
    this.#unreported = { count: 0, cause: "" };
    this.#warnedAt = Date.now();
    if (this.#entries.length === 0) unsettled.delete(this);
  }

  #sendIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#sendBatch(), ms).unref();
  }

  async #sendBatch(): Promise<void> {
    this.#timer = undefined;
    this.#isSending = true;
    const batch = firstBatch(this.#entries);
    try {
      type Reply = { rejected: { error: string }[] };
      const { rejected } = await this.#api.send<Reply>("POST", "/logs", bodyOf(batch), SEND_MS);
      if (rejected[0]) this.drop(rejected.length, rejected[0].error);
    } catch (error) {
      this.#fault = messageOf(error);
      this.#failures++;
      if (isTransient(error) && (error.status !== 500 || ++this.#triesAt500 < TRIES_AT_500)) {
        this.#sendIn(backOffMs(error, this.#failures));
        return;
      }
      this.drop(batch.length, this.#fault);
    } finally {
      this.#isSending = false;
    }
    this.#failures = 0;
    this.#triesAt500 = 0;
    this.#fault = "";
    for (const { bytes } of this.#entries.splice(0, batch.length)) this.#bytes -= bytes;
    if (this.#entries.length > 0) return this.#sendIn(0);
    for (const end of this.#flushes) end();
    if (this.#unreported.count === 0) unsettled.delete(this);
  }
}
