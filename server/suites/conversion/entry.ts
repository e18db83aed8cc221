import type { z } from "zod";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import { isRecord, type Path } from "../../../shared/values.ts";
import { describeProblem, type Problem, validate } from "../../base/schema-problems.ts";
import type { YamlFile } from "../../base/yaml-file.ts";

const MOST_PLACES_SHOWN = 3;

/** All that a conversion has to say. It goes on after a fault, so that one message names every one. */
export class Findings {
  readonly notes = new Set<string>();
  readonly #refusals = new Map<string, Set<string>>();

  refuse(message: string, described: string): void {
    this.#refusals.set(message, (this.#refusals.get(message) ?? new Set()).add(described));
  }

  throwIfRefused(file: string): void {
    if (this.#refusals.size === 0) return;
    const lines = [...this.#refusals.values()].flatMap((places) => {
      const more = places.size - MOST_PLACES_SHOWN;
      const shown = [...places].slice(0, MOST_PLACES_SHOWN);
      return more > 0 ? [...shown, `The same holds in ${plural(more, "more place")}.`] : shown;
    });
    throw new UserError([`${file} cannot be run as it is:`, ...lines].join("\n  "));
  }
}

/** A value in a config or in a file that it names, which knows where it stands. */
export class Entry {
  readonly value: unknown;
  readonly #findings: Findings;
  readonly #describe: (problem: Problem) => string;
  readonly #path: Path;

  constructor(value: unknown, findings: Findings, describe: (problem: Problem) => string, path: Path = []) {
    this.value = value;
    this.#findings = findings;
    this.#describe = describe;
    this.#path = path;
  }

  static ofFile(file: YamlFile, findings: Findings): Entry {
    return new Entry(file.value, findings, (problem) => file.error(problem).message);
  }

  /** A value that stands at `place`, such as `tests.csv line 3`, however deep one goes into it. */
  static ofRow(value: unknown, place: string, findings: Findings): Entry {
    return new Entry(value, findings, ({ message }) => `${place}: ${describeProblem({ path: [], message })}`);
  }

  get isSet(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** Another value, in the same place. */
  with(value: unknown): Entry {
    return new Entry(value, this.#findings, this.#describe, this.#path);
  }

  at(key: string | number): Entry {
    const value =
      isRecord(this.value) || Array.isArray(this.value) ? Reflect.get(this.value, key) : undefined;
    return new Entry(value, this.#findings, this.#describe, [...this.#path, key]);
  }

  /** A list's items. A single value is a list of one. */
  items(): Entry[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.at(index));
    return this.isSet ? [this] : [];
  }

  fields(): [string, Entry][] {
    if (isRecord(this.value)) return Object.keys(this.value).map((key) => [key, this.at(key)]);
    if (this.isSet) this.refuse("expected keys and values");
    return [];
  }

  describe(message: string): string {
    return this.#describe({ path: this.#path, message });
  }

  /** Stops the run before it starts. */
  refuse(message: string): undefined {
    this.#findings.refuse(message, this.describe(message));
  }

  /** Tells the user of something that leaves the results as they are. */
  note(message: string): void {
    this.#findings.notes.add(this.describe(message));
  }

  /** Refuses every key but these. */
  allow(keys: string[]): void {
    for (const [key, field] of this.fields()) {
      if (!keys.includes(key)) field.refuse(`"${key}" is not supported. Supported here: ${keys.join(", ")}`);
    }
  }

  parse<Schema extends z.ZodType>(schema: Schema): z.output<Schema> | undefined {
    if (!this.isSet) return undefined;
    const result = validate(schema, this.value);
    if (!result.problems) return result.data;
    for (const { path, message } of result.problems)
      path.reduce((entry: Entry, key) => entry.at(key), this).refuse(message);
    return undefined;
  }

  /** Runs `work`, and refuses this value for any fault of the user's that it finds. */
  async attempt<Value>(work: () => Value | Promise<Value>): Promise<Value | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return this.refuse(messageOf(error));
    }
  }
}

export async function flatMapInOrder<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result[] | undefined>,
): Promise<Result[]> {
  const results: Result[][] = [];
  for (const item of items) results.push((await work(item)) ?? []);
  return results.flat();
}
