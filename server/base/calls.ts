import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../shared/errors.ts";

/** A failed call. With `transient`, the same call may succeed later. */
export class CallError extends Error {
  readonly transient: boolean;
  readonly rateLimited: boolean;
  readonly retryAfterMs: number | undefined;

  constructor(
    message: string,
    options: { transient?: boolean; rateLimited?: boolean; retryAfterMs?: number } = {},
  ) {
    super(message);
    this.transient = options.transient ?? false;
    this.rateLimited = options.rateLimited ?? false;
    this.retryAfterMs = options.retryAfterMs;
  }

  static fromResponse(
    message: string,
    status: number,
    header: (name: string) => string | undefined,
  ): CallError {
    const advice = header("x-should-retry");
    const transient = advice ? advice === "true" : [408, 409, 429].includes(status) || status >= 500;
    return new CallError(message, {
      transient,
      rateLimited: status === 429,
      retryAfterMs: retryAfter(header),
    });
  }
}

/** No server answered at that address. */
export class UnreachableError extends CallError {}

/** A fault that every further call would meet too, such as a refused key. It stops the run. */
export class FatalCallError extends UserError {}

function retryAfter(header: (name: string) => string | undefined): number | undefined {
  const after = header("retry-after") ?? "";
  const waits = [
    Number.parseFloat(header("retry-after-ms") ?? ""),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return waits.find(Number.isFinite);
}

export interface CallPolicy {
  signal: AbortSignal;
  timeoutMs: number;
  retries: number;
  /** False once a try has had effects that another would repeat. */
  mayRetry?: () => boolean;
  /** Waits out a back-off. A runner lends the caller's place to other work meanwhile. */
  pause?: (ms: number) => Promise<void>;
  /** Waits for a place, which one try then holds. The wait does not count towards the time-out. */
  admit?: () => Promise<{ leave(): Promise<void> }> | undefined;
}

/** Being told to slow down is routine, and no fault of the app's, so it gets more tries. */
const RATE_LIMIT_RETRIES = 10;
const LONGEST_WAIT_MS = 120_000;

/** Gives up on `work` at the time-out or when the policy's signal aborts, even if it ignores its signal. */
export function withTimeout<Value>(
  policy: CallPolicy,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  policy.signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const controller = new AbortController();
    const settle = (): void => {
      clearTimeout(timer);
      policy.signal.removeEventListener("abort", onAbort);
    };
    const giveUp = (reason: unknown): void => {
      settle();
      reject(reason);
      controller.abort(reason);
    };
    const onAbort = (): void => giveUp(policy.signal.reason);
    const timer = setTimeout(() => {
      const message = `No reply within ${policy.timeoutMs / 1000} s. Raise "timeout" if it needs longer.`;
      giveUp(new CallError(message, { transient: true }));
    }, policy.timeoutMs);
    policy.signal.addEventListener("abort", onAbort);
    work(controller.signal).then(resolve, reject).finally(settle);
  });
}

/** Tries `work` again after transient faults, as late as the server asks or else with a doubling back-off. */
export async function withRetries<Value>(
  policy: CallPolicy,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const used = { faults: 0, rateLimits: 0 };
  for (;;) {
    try {
      const place = await policy.admit?.();
      try {
        return await withTimeout(policy, work);
      } finally {
        void place?.leave();
      }
    } catch (error) {
      if (!(error instanceof CallError && error.transient) || policy.retries === 0) throw error;
      if (policy.mayRetry?.() === false) throw error;
      const tries = error.rateLimited ? used.rateLimits++ : used.faults++;
      if (tries >= Math.max(policy.retries, error.rateLimited ? RATE_LIMIT_RETRIES : 0)) throw error;
      const wait = error.retryAfterMs ?? Math.min(500 * 2 ** tries, 8000) * (1 - Math.random() / 4);
      if (wait > LONGEST_WAIT_MS) {
        throw new CallError(`${error.message} The server asked for a wait of ${Math.round(wait / 1000)} s.`);
      }
      const ms = Math.max(0, wait);
      await (policy.pause?.(ms) ?? sleep(ms, undefined, { signal: policy.signal }));
    }
  }
}
