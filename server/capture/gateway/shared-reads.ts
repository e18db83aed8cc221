const SHARED_MS = 50;

/**
 * Lets calls that come close together share the answer of a read. Even the quickest read takes a tenth of what the
 * gateway adds to a call, and on PostgreSQL it is a round trip.
 */
export function sharedBriefly<Keys extends (string | boolean)[], Value>(
  read: (...keys: Keys) => Promise<Value>,
): (...keys: Keys) => Promise<Value> {
  const answers = new Map<string, Promise<Value>>();
  let since = 0;
  return (...keys) => {
    const now = performance.now();
    if (now - since > SHARED_MS) {
      answers.clear();
      since = now;
    }
    const key = keys.join("/");
    const answer = answers.get(key) ?? read(...keys);
    answers.set(key, answer);
    return answer;
  };
}
