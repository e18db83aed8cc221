import { EXIT } from "./terminal.ts";

export class Interrupted extends Error {}

/** Launchers such as npm pass a Ctrl-C on, so one key press can arrive twice within moments. */
const SAME_PRESS_MS = 500;

/** Aborts at the first Ctrl-C or SIGTERM, so that work can stop in good order. A second one ends the process. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const onSignal = (): void => {
    firstAt ??= Date.now();
    if (Date.now() - firstAt > SAME_PRESS_MS) process.exit(EXIT.interrupted);
    controller.abort(new Interrupted("It was interrupted."));
  };
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  return controller.signal;
}
