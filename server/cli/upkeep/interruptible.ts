import { Interrupted, interruptSignal } from "../common/interrupt.ts";
import { EXIT, say } from "../common/terminal.ts";

/** For work that cleans up after itself at Ctrl-C, and then has nothing to show. */
export async function allOrNothing(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  try {
    await work(interruptSignal());
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    say("Interrupted. Nothing was kept.");
    process.exitCode = EXIT.interrupted;
  }
}
