let lapse: { over: Promise<void>; end: () => void } | undefined;
const listeners = new Set<() => void>();

function tell(): void {
  for (const listener of listeners) listener();
}

/** For a request that the server refused for want of a session: it waits here, and is then sent again. */
export function untilSignedIn(): Promise<void> {
  if (!lapse) {
    let end = (): void => {};
    const over = new Promise<void>((resolve) => {
      end = resolve;
    });
    lapse = { over, end };
    tell();
  }
  return lapse.over;
}

export function endLapse(): void {
  lapse?.end();
  lapse = undefined;
  tell();
}

export function isLapsed(): boolean {
  return lapse !== undefined;
}

export function onLapse(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
