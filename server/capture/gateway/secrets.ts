import { HIDDEN, isTypedSecret, SHORTEST_SECRET } from "../../base/environment.ts";
import type { Provider } from "../../models/providers.ts";

/** Local servers are given a word such as "anything" for a key, and a model may well say that word. */
const PLAIN_WORD = /^[a-z]{1,15}$/i;

function spellingsOf(secret: string): string[] {
  return [secret, secret.replaceAll("/", "\\/"), encodeURIComponent(secret)];
}

/** Each way in which a server might quote the credentials that it was sent. */
export function secretsOf({ apiKey, headers, query }: Provider): string[] {
  const others = [...Object.entries(headers), ...Object.entries(query)]
    .filter(([name, value]) => isTypedSecret(name, value))
    .map(([, value]) => value.replace(/^(Bearer|Basic) +/i, ""));
  const secrets = [apiKey ?? "", ...others].filter(
    (secret) => secret.length >= SHORTEST_SECRET && !PLAIN_WORD.test(secret),
  );
  return [...new Set(secrets.flatMap(spellingsOf))];
}

export function hide(text: string, secrets: string[]): string {
  return secrets.reduce((shown, secret) => shown.replaceAll(secret, HIDDEN), text);
}

/** How many characters at the end of a text could be the start of this secret. */
function begunLength(text: string, secret: string): number {
  const first = secret.charAt(0);
  let at = text.indexOf(first, text.length - secret.length + 1);
  while (at >= 0 && !secret.startsWith(text.slice(at))) at = text.indexOf(first, at + 1);
  return at < 0 ? 0 : text.length - at;
}

/**
 * Hides secrets in bytes as they pass, even one that is split between chunks. It holds back only what could begin
 * a secret, so a whole event, which ends in a blank line, never waits.
 */
export class SecretFilter {
  readonly #secrets: string[];
  #held = "";

  constructor(secrets: string[]) {
    this.#secrets = secrets;
  }

  pass(chunk: Buffer): Buffer {
    if (this.#secrets.length === 0) return chunk;
    // Latin-1 maps bytes to characters one to one, so a character that is split between chunks survives.
    const text = hide(this.#held + chunk.toString("latin1"), this.#secrets);
    const safe = text.length - Math.max(...this.#secrets.map((secret) => begunLength(text, secret)));
    this.#held = text.slice(safe);
    return Buffer.from(text.slice(0, safe), "latin1");
  }

  rest(): Buffer {
    return Buffer.from(this.#held, "latin1");
  }
}
