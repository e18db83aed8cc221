import { UserError } from "../../shared/errors.ts";
import { mapStrings, someString } from "../../shared/values.ts";

/** `${NAME}` or `${NAME:-default}`. A doubled dollar, `$${NAME}`, stands for the text itself. */
export const ENV_REFERENCE = /\$(\$?)\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

export const SECRET_NAME = /key|token|secret|passw|auth|credential|cookie|signature/i;

/** Shorter values, such as a port or "true", turn up in honest answers too often to be masked. */
export const SHORTEST_SECRET = 8;

export const HIDDEN = "[hidden]";

/** A reason or an error quotes only the start of a long text, and so may end within a secret. */
function withoutCutSecret(text: string, secret: string, mask: string): string {
  const start = secret.slice(0, SHORTEST_SECRET);
  if (!text.includes(start)) return text;
  return text.replace(/[^…]*…?/g, (quoted) => {
    const at = quoted.lastIndexOf(start);
    const isCut = at >= 0 && quoted.endsWith("…") && secret.startsWith(quoted.slice(at, -1));
    return isCut ? `${quoted.slice(0, at)}${mask}…` : quoted;
  });
}

/** Reads `${NAME}` references, and remembers the secrets among them so that none reaches storage. */
export class Environment {
  readonly #variables: Record<string, string | undefined>;
  readonly #masks = new Map<string, string>();

  constructor(variables: Record<string, string | undefined>) {
    this.#variables = variables;
  }

  get(name: string, { secret = false } = {}): string | undefined {
    const value = this.#variables[name] || undefined;
    if (value && (secret || SECRET_NAME.test(name))) this.protect(value, `\${${name}}`);
    return value;
  }

  expand(text: string, options?: { secret: boolean }): string {
    return text.replace(ENV_REFERENCE, (whole, escaped: string, name: string, fallback?: string) => {
      if (escaped) return whole.slice(1);
      const value = this.get(name, options) ?? fallback;
      if (value !== undefined) return value;
      throw new UserError(
        `the environment variable ${name} is not set. Set it, give a default as \${${name}:-default}, ` +
          `or write $\${${name}} for the text itself`,
      );
    });
  }

  /** Notes a secret that did not come through a reference. */
  protect(secret: string, mask = HIDDEN): void {
    if (secret.length >= SHORTEST_SECRET && !this.#masks.has(secret)) this.#masks.set(secret, mask);
  }

  /** Where the end of this text may be the start of a secret, so that a stream can hold that much back. */
  safeLength(text: string): number {
    let length = text.length;
    for (const secret of this.#masks.keys()) {
      for (let at = Math.max(0, text.length - secret.length + 1); at < length; at++)
        if (secret.startsWith(text.slice(at))) length = at;
    }
    return length;
  }

  readonly #holdsSecret = (text: string): boolean => {
    for (const secret of this.#masks.keys()) if (text.includes(secret.slice(0, SHORTEST_SECRET))) return true;
    return false;
  };

  /** Masks every known secret in a value, as servers echo them in errors and apps in answers. */
  mask<Value>(value: Value): Value {
    if (this.#masks.size === 0 || !someString(value, this.#holdsSecret)) return value;
    return mapStrings(value, (text) => {
      for (const [secret, mask] of this.#masks)
        text = withoutCutSecret(text.split(secret).join(mask), secret, mask);
      return text;
    }) as Value;
  }
}

/** Whether this header, parameter or field is a credential typed out in full. */
export function isTypedSecret(name: string, value: string): boolean {
  return SECRET_NAME.test(name) && !value.includes("${") && !value.includes("{{");
}
