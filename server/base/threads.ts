import type { Tinypool } from "tinypool";
import { type ErrorCode, UserError } from "../../shared/errors.ts";

const MOST_THREADS = 2;
const MOST_MINUTES = 5;
/** A parser's memory comes back only when its thread ends. */
const LONGEST_IDLE_MS = 10_000;

/** Work that can keep the processor for seconds, such as parsing a document. `cli/thread.ts` must list it. */
export interface Task<Input, Output> {
  name: string;
  /** Does it here. Its input and output must survive `structuredClone`, which makes a Buffer a Uint8Array. */
  work(input: Input): Output | Promise<Output>;
  /** Does it in a thread where there are other requests to answer meanwhile, and here in a command. */
  run(input: Input): Promise<Output>;
}

/** An error loses its class and its code between threads, so a fault of the user's is sent as a value. */
export type Outcome<Output> = { output: Output } | { message: string; code: ErrorCode };

let pool: Tinypool | undefined;

export function task<Input, Output>(name: string, work: Task<Input, Output>["work"]): Task<Input, Output> {
  async function run(input: Input): Promise<Output> {
    if (!pool) return work(input);
    const signal = AbortSignal.timeout(MOST_MINUTES * 60_000);
    const outcome: Outcome<Output> = await pool.run({ name, input }, { signal }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      throw new UserError(
        `The file took longer to read than the limit of ${MOST_MINUTES} minutes. Split it.`,
        "too_large",
      );
    });
    if ("output" in outcome) return outcome.output;
    throw new UserError(outcome.message, outcome.code);
  }
  return { name, work, run };
}

/** Runs a server or a worker, whose tasks go to threads. These are started as they are needed. */
export async function withThreads(serve: () => Promise<void>): Promise<void> {
  const { Tinypool } = await import("tinypool");
  const threads = new Tinypool({
    // The build puts that program beside every chunk of the server.
    filename: new URL("./thread.mjs", import.meta.url).href,
    minThreads: 0,
    maxThreads: MOST_THREADS,
    idleTimeout: LONGEST_IDLE_MS,
  });
  pool = threads;
  try {
    await serve();
  } finally {
    pool = undefined;
    await threads.destroy();
  }
}
