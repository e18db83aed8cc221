import type { MaskKind } from "../../../shared/feedback/promotion.ts";
import { isRecord } from "../../../shared/values.ts";

// Every repetition that can fail is bounded, so that a long log is masked in linear time.

interface Rule {
  kind: MaskKind;
  pattern: RegExp;
  /** Tells the real thing from a look-alike. */
  holds?: (found: string) => boolean;
}

const digitsOf = (text: string): string => text.replace(/\D/g, "");

function hasDigits(least: number, most: number): (text: string) => boolean {
  return (text) => digitsOf(text).length >= least && digitsOf(text).length <= most;
}

function passesLuhn(text: string): boolean {
  const digits = [...digitsOf(text)].reverse().map(Number);
  const terms = digits.map((digit, place) => (place % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit));
  return terms.reduce((sum, term) => sum + term) % 10 === 0;
}

/** In JSON that is held as text, such as a tool's arguments, the letter of `\n` is no part of what follows. */
const AFTER_ESCAPE = String.raw`(?<=\\[nrt])`;

/** A number that stands alone: no part of a word, of a decimal or of a longer number. */
function standing(source: string, flags = ""): RegExp {
  return new RegExp(String.raw`(?:(?<!\w|\d[.,-])|${AFTER_ESCAPE})(?:${source})(?!\w|[.,-]\d)`, `g${flags}`);
}

const SECRET_NAME = "(?:api|access|secret|private)[ _-]?key|token|secret|password|passwd|passphrase";
const SECRET_FIELD = new RegExp(`(?:${SECRET_NAME}|authorization)$`, "i");
const PHONE_NAME = String.raw`\b(?:(?:tele|cell)?phone|tel|mobile|cell|fax|whatsapp|(?:call|text|ring|reach) (?:me|us|back))`;
const PHONE_FIELD = /phone|mobile|^tel$/i;

const RULES: Rule[] = [
  {
    kind: "key",
    pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,32}-----|$)/g,
  },
  {
    kind: "key",
    pattern:
      /(?:(?<![\w-])|(?<=\\[nrt]))(?:[spr]k|gh[pousr]|github_pat|glpat|xox[a-z]|hf|gsk|npm|whsec)[_-][\w-]{12,}/g,
    holds: (found) => /[\dA-Z]/.test(found) || /[a-z]{20}/.test(found),
  },
  {
    kind: "key",
    pattern:
      /(?:(?<![\w-])|(?<=\\[nrt]))(?:A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/g,
  },
  { kind: "key", pattern: /(?<=\bBearer )[\w.~+/-]{15,}[\w=]+/g },
  { kind: "key", pattern: /(?<=:\/\/[^\s:/@]{1,64}:)[^\s/@]{1,128}(?=@)/g },
  {
    kind: "key",
    pattern: new RegExp(
      String.raw`(?<=(?:${SECRET_NAME})\\?["']?(?: ?[:=] ?| is )\\?["']?)[^\s"'\\,;&[]{5,}[^\s"'\\,;&.)]`,
      "gi",
    ),
    // "My password is forgotten" holds none.
    holds: (found) => /[\d_!@#$%]|.[A-Z]/.test(found),
  },
  {
    kind: "email",
    pattern:
      /(?:(?<![\p{L}\d])(?!(?<=\\)[nrt][^@])|(?<=\\[nrt]))[\p{L}\d][\p{L}\d._%+'-]{0,63}@(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24}(?![\p{L}])/gu,
  },
  {
    kind: "card",
    pattern: standing(String.raw`\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})`),
    // Grouped like this, it is a card even with a typing slip, unless it is a row of years.
    holds: (found) => !/^(?:(?:19|20)\d\d ?){4}$/.test(found),
  },
  { kind: "card", pattern: standing(String.raw`[2-6]\d{13,18}`), holds: passesLuhn },
  {
    kind: "phone",
    pattern: standing(String.raw`\+[1-9]\d{0,2}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){6,12}`),
    holds: hasDigits(10, 15),
  },
  {
    kind: "phone",
    pattern: standing(String.raw`(?:1[ .-])?(?:\(\d{3}\) ?\d{3}[ .-]?|\d{3}([ .-])\d{3}\1)\d{4}`),
  },
  { kind: "phone", pattern: standing(String.raw`\(?0[1-9]\d{0,3}\)?(?:[ ./-]?\d){6,10}`), holds: isNational },
  {
    kind: "phone",
    pattern: standing(String.raw`(?<=${PHONE_NAME}[^\d\n]{1,20})\+?\d(?:[ .-]?\d){6,14}`, "i"),
    holds: (found) => !DATE.test(found),
  },
];

const DATE = /^(?:\d{4}([./-])\d\d?\1\d\d?|\d\d?([./-])\d\d?\2\d{4})(?!\d|[./-]\d)/;

/** Such as 020 7946 0958. */
function isNational(found: string): boolean {
  return hasDigits(10, 12)(found) && !DATE.test(found);
}

function kindByName(field: string, text: string): MaskKind | undefined {
  if (SECRET_FIELD.test(field) && text.length >= 6) return "key";
  return PHONE_FIELD.test(field) && /^[\d+(). -]{7,20}$/.test(text) ? "phone" : undefined;
}

/** What a text must have for any rule of a kind to match. Most have none, and these are far quicker to look for. */
const SIGNS: Record<MaskKind, RegExp> = {
  email: /@/,
  card: /\d{4}/,
  phone: /\d(?:[ ./()-]{0,2}\d){5}/,
  key: /[_-][\w-]{12}|A[KS]IA|AIza|eyJ|Bearer |:\/\/|key|token|secret|pass/i,
};

/**
 * Replaces personal details with stand-ins such as `[email]` and `[email 2]`. Within one masker the same detail
 * always gets the same stand-in, so a conversation still makes sense.
 */
export class Masker {
  readonly #seen = new Map<MaskKind, Map<string, number>>();
  readonly #kinds: readonly MaskKind[];

  constructor(kinds: readonly MaskKind[] = ["email", "phone", "card", "key"]) {
    this.#kinds = kinds;
  }

  get counts(): Partial<Record<MaskKind, number>> {
    return Object.fromEntries([...this.#seen].map(([kind, details]) => [kind, details.size]));
  }

  text(text: string): string {
    if (/^data:[\w.+/-]+;base64,/.test(text)) return text;
    const kinds = this.#kinds.filter((kind) => SIGNS[kind].test(text));
    return RULES.filter(({ kind }) => kinds.includes(kind)).reduce(
      (rest, { kind, pattern, holds }) =>
        rest.replace(pattern, (found) => (holds?.(found) === false ? found : this.#standIn(kind, found))),
      text,
    );
  }

  /** For fields of text or of any JSON. A number that is masked becomes a text. */
  within<Fields extends Record<string, unknown>>(fields: Fields): Fields {
    return this.value(fields) as Fields;
  }

  /** `field` is the name that the value stands under, which may tell what it is. */
  value(value: unknown, field = ""): unknown {
    if (Array.isArray(value)) return value.map((item) => this.value(item, field));
    if (isRecord(value)) {
      const entries = Object.entries(value).map(([name, item]) => [this.text(name), this.value(item, name)]);
      return Object.fromEntries(entries);
    }
    if (typeof value !== "string" && typeof value !== "number") return value;
    const text = String(value);
    const named = kindByName(field, text);
    if (named && this.#kinds.includes(named)) return this.#standIn(named, text);
    const masked = this.text(text);
    return masked === text ? value : masked;
  }

  #standIn(kind: MaskKind, found: string): string {
    const details = this.#seen.get(kind) ?? new Map<string, number>();
    const detail = { key: found, email: found.toLowerCase(), card: digitsOf(found), phone: digitsOf(found) }[
      kind
    ];
    const number = details.get(detail) ?? details.size + 1;
    this.#seen.set(kind, details.set(detail, number));
    return number === 1 ? `[${kind}]` : `[${kind} ${number}]`;
  }
}
