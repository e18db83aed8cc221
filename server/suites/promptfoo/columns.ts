import { fieldOf } from "../../../shared/datasets/dataset-columns.ts";
import { isMessages } from "../../../shared/messages.ts";
import { isBlank, textOf } from "../../../shared/values.ts";
import type { Variables } from "../../base/template.ts";
import type { Combination } from "./vars.ts";

/** A column of one of these names is read as something else: by the reader of cases, or by a template. */
const TAKEN = /^(vars|messages|inputs|conversations|true|false|nil|null)$/i;

/** `key=value` for each value in a test's metadata. */
function tagsOf(metadata: Variables): string[] {
  return Object.entries(metadata).flatMap(([key, value]) =>
    [value].flat().map((item) => `${key}=${textOf(item)}`),
  );
}

/** Where each variable goes in a case: in a column of its own name or, where that means something else, in `vars`. */
export class Columns {
  readonly names: Set<string>;
  readonly #nested = new Set<string>();

  constructor(combinations: Combination[]) {
    this.names = new Set(combinations.flatMap(({ vars }) => Object.keys(vars)));
    const isDescribed = combinations.some(({ test }) => test.description !== undefined);
    const filled = new Set<string>();
    // Of two names that could be the input, such as `question` and `input`, the field's own comes first.
    for (const name of [...this.names].sort((a, b) => Number(fieldOf(b) === b) - Number(fieldOf(a) === a))) {
      const field = fieldOf(name);
      const holdsChat = field === "input" && combinations.some(({ vars }) => isMessages(vars[name]));
      const isFree = field === undefined || (/^(input|expected)$/.test(field) && !filled.has(field));
      if (!isFree || holdsChat || TAKEN.test(name) || (isDescribed && name === "description"))
        this.#nested.add(name);
      else if (field) filled.add(field);
    }
  }

  /** The suite's template for a variable. */
  reference(name: string): string | undefined {
    if (!this.names.has(name)) return undefined;
    return this.#nested.has(name) ? `{{ vars.${name} }}` : `{{ ${name} }}`;
  }

  /** The same, only where a check would read the variable as the text that it is. */
  textReference(name: string, vars: Variables): string | undefined {
    return typeof vars[name] === "string" && !isBlank(vars[name]) ? this.reference(name) : undefined;
  }

  rowOf({ id, test, vars }: Combination): Variables {
    const part = (nested: boolean): [string, unknown][] =>
      Object.entries(vars).filter(([name]) => this.#nested.has(name) === nested);
    const [own, nested, tags] = [part(false), part(true), tagsOf(test.metadata)];
    const isEmpty = nested.length === 0 && own.every(([, value]) => isBlank(value));
    // A case must hold something.
    const description = test.description ?? (isEmpty ? "No variables" : undefined);
    return {
      id,
      ...(description !== undefined && { description }),
      ...Object.fromEntries(own),
      ...(nested.length > 0 && { vars: Object.fromEntries(nested) }),
      ...(tags.length > 0 && { tags }),
    };
  }
}
