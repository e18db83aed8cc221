import type { CaseContent } from "../../../shared/datasets/case.ts";
import { isBlank } from "../../../shared/values.ts";
import { hashOf } from "../../base/identity.ts";

// Ids are stored, and match cases across runs: never change how they are derived.

const ID_LENGTH = 12;

export function looksDerived(id: string): boolean {
  return new RegExp(`^[0-9a-f]{${ID_LENGTH}}(-\\d+)?$`).test(id);
}

/** Saving a file in another format or on another system changes types, line ends and accents' codes, but no id. */
function plain(value: unknown): unknown {
  return typeof value === "object" ? value : String(value).replaceAll("\r\n", "\n").normalize();
}

function idFromInput({ input }: CaseContent): string | undefined {
  return isBlank(input)
    ? undefined
    : hashOf(plain(typeof input === "string" ? input.trim() : input)).slice(0, ID_LENGTH);
}

/** Attachments count by name, so that an edited file keeps its case, unless only their contents tell cases apart. */
function idFromColumns(content: CaseContent, { byContents = false } = {}): string {
  const { input, columns, tags, checks, turns, attachments = [] } = content;
  const files = attachments.map(({ name, selected, hash }) => [plain(name), selected, byContents && hash]);
  const filled = Object.entries(columns).filter(([, value]) => !isBlank(value));
  const plainColumns = Object.fromEntries(filled.map(([name, value]) => [name, plain(value)]));
  return hashOf([plain(input ?? ""), plainColumns, tags, checks, turns, ...files]).slice(0, ID_LENGTH);
}

/** Derives ids for cases that have none. It must first `see` them all, to know which inputs are shared. */
export class CaseIds {
  /** Hashes are kept as numbers, which take a fraction of the memory of strings. */
  readonly #inputIsShared = new Map<number, boolean>();
  readonly #namesAreShared = new Map<string, boolean>();

  see(content: CaseContent): void {
    const byNames = content.attachments && idFromColumns(content);
    if (byNames) this.#namesAreShared.set(byNames, this.#namesAreShared.has(byNames));
    const id = idFromInput(content);
    if (id === undefined) return;
    const key = Number.parseInt(id, 16);
    this.#inputIsShared.set(key, this.#inputIsShared.has(key));
  }

  /** Gives the function for one pass over the same cases, in the same order. It avoids the ids in `taken`. */
  deriver(taken: { has(id: string): boolean } = new Set()): (content: CaseContent) => string {
    const occurrences = new Map<string, number>();
    return (content) => {
      const fromInput = idFromInput(content);
      const isOwn = fromInput !== undefined && !this.#inputIsShared.get(Number.parseInt(fromInput, 16));
      if (isOwn && !taken.has(fromInput)) return fromInput;

      const byNames = idFromColumns(content);
      const base = this.#namesAreShared.get(byNames) ? idFromColumns(content, { byContents: true }) : byNames;
      let occurrence = occurrences.get(base) ?? 0;
      let id: string;
      do {
        occurrence++;
        id = occurrence === 1 ? base : `${base}-${occurrence}`;
      } while (taken.has(id) || this.#inputIsShared.has(occurrence === 1 ? Number.parseInt(id, 16) : -1));
      occurrences.set(base, occurrence);
      return id;
    };
  }
}
