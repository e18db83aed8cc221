import { Liquid, type Template as ParsedTemplate, UndefinedVariableError } from "liquidjs";
import { messageOf, UserError } from "../../shared/errors.ts";
import { mapStrings, type Path, textOf, valueAt } from "../../shared/values.ts";
import { ENV_REFERENCE, type Environment } from "./environment.ts";

const liquid = new Liquid({
  // With no templates to find, {% include %} cannot read local files.
  templates: {},
  // So that a prompt is the same on every machine.
  locale: "en-US",
  strictVariables: true,
  strictFilters: true,
  lenientIf: true,
  outputEscape: textOf,
  renderLimit: 5000,
  memoryLimit: 200_000_000,
});

export type Variables = Record<string, unknown>;

const ENV_SLOT = "thumbwheel_env";

/** A variable by name, whatever its letter case. */
export function variable(variables: Variables, name: string): unknown {
  if (Object.hasOwn(variables, name)) return variables[name];
  const key = Object.keys(variables).find((other) => other.toLowerCase() === name.toLowerCase());
  return key === undefined ? undefined : variables[key];
}

/**
 * Text with `{{ variables }}`, and with `${NAME}` where it is given an environment. Both are filled in one
 * pass, so that nothing in a value is ever read as a template.
 */
export class Template {
  /** The variables that it reads. */
  readonly names: string[] = [];
  readonly #source: string;
  readonly #parsed: ParsedTemplate[] | undefined;
  readonly #references: string[] = [];
  readonly #expanded: string[] = [];

  constructor(source: string, environment?: Environment, options?: { secret: boolean }) {
    this.#source = source;
    const slotted = !environment
      ? source
      : source.replace(ENV_REFERENCE, (reference) => {
          this.#expanded.push(environment.expand(reference, options));
          return `{{ ${ENV_SLOT}[${this.#references.push(reference.replace("$$", "$")) - 1}] }}`;
        });
    if (!/\{[{%]/.test(slotted)) return;
    try {
      // To Liquid these two are keywords, but at the start of an output only a column can be meant.
      this.#parsed = liquid.parse(slotted.replace(/(\{\{-?\s*)(blank|empty)\b/g, '$1["$2"]'));
      this.names = liquid
        .globalVariablesSync(this.#parsed, { partials: false })
        .filter((name) => name !== ENV_SLOT);
    } catch (error) {
      const cause = messageOf(error)
        .replace(/, line:\d+, col:\d+$/, "")
        // Liquid reads past the end of a template that stops within an escape.
        .replace(/^Cannot read properties.*/, "a quote is not closed");
      throw new UserError(`${cause}. Wrap braces that are plain text in {% raw %} and {% endraw %}`);
    }
  }

  get readsEnvironment(): boolean {
    return this.#references.length > 0;
  }

  fill(variables: Variables, escapeValue?: (text: string) => string): string {
    return this.#render(variables, this.#expanded, escapeValue);
  }

  /** As `fill`, but with each `${NAME}` left as it is: the form that may be stored. */
  show(variables: Variables, escapeValue?: (text: string) => string): string {
    return this.#render(variables, this.#references, escapeValue);
  }

  /** As `fill`, but a template that is one `{{ variable }}` and nothing else gives the value, not its text. */
  value(variables: Variables): unknown {
    const text = this.fill(variables);
    const path = /^\{\{\s*([\w.]+)\s*\}\}$/.exec(this.#source)?.[1];
    const value = path === undefined ? undefined : valueAt(this.#scope(variables), path);
    return value === undefined ? text : value;
  }

  #scope(variables: Variables): Variables {
    return Object.fromEntries(this.names.map((name) => [name, variable(variables, name)]));
  }

  #render(variables: Variables, slots: string[], escapeValue?: (text: string) => string): string {
    if (!this.#parsed) return this.#source;
    const scope = this.#scope(variables);
    const escaped = escapeValue ? (mapStrings(scope, escapeValue) as Variables) : scope;
    try {
      return liquid.renderSync(this.#parsed, { ...escaped, [ENV_SLOT]: slots });
    } catch (error) {
      if (!(error instanceof UndefinedVariableError)) throw error;
      const name = /undefined variable: (.*), line:/.exec(error.message)?.[1];
      throw new UserError(`This case has no "${name}". Add it, or write {{ ${name} | default: "…" }}.`);
    }
  }
}

/** A JSON value whose strings are templates. Filling the leaves keeps quotes and newlines in values intact. */
export class JsonTemplate {
  readonly #source: unknown;
  readonly #templates = new Map<string, Template>();

  constructor(source: unknown, compile: (text: string, path: Path) => Template) {
    this.#source = source;
    mapStrings(source, (text, path) => this.#templates.set(text, compile(text, path)));
  }

  get readsEnvironment(): boolean {
    return [...this.#templates.values()].some((template) => template.readsEnvironment);
  }

  map(leaf: (template: Template) => unknown): unknown {
    return mapStrings(this.#source, (text) => leaf(this.#templates.get(text) as Template));
  }
}
