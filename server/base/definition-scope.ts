import { UserError } from "../../shared/errors.ts";
import type { Path } from "../../shared/values.ts";
import type { Environment } from "./environment.ts";
import type { Problem } from "./schema-problems.ts";
import { suggest } from "./suggest.ts";
import { JsonTemplate, Template } from "./template.ts";

interface ScopeOptions {
  /** Absent for stored cases, which must never read the operator's environment. */
  environment?: Environment;
  /** The variables that at least one case has. Absent where that is not known yet. */
  variables?: string[];
  /** Turns a fault into an error that says where it is. */
  locate: (problem: Problem) => UserError;
}

/** One place in a definition that a person wrote. What is compiled through it fails with that place's line. */
export class DefinitionScope {
  readonly #options: ScopeOptions;
  readonly #path: Path;

  constructor(options: ScopeOptions, path: Path = []) {
    this.#options = options;
    this.#path = path;
  }

  at(...keys: Path): DefinitionScope {
    return new DefinitionScope(this.#options, [...this.#path, ...keys]);
  }

  /** The same place, where templates may read these names too. */
  withVariables(...names: string[]): DefinitionScope {
    const variables = this.#options.variables && [...this.#options.variables, ...names];
    return new DefinitionScope({ ...this.#options, variables }, this.#path);
  }

  error(message: string): UserError {
    return this.#options.locate({ path: this.#path, message });
  }

  /** Runs `work`, and adds this place to any fault that it finds. */
  attempt<Value>(work: () => Value): Value {
    try {
      return work();
    } catch (error) {
      throw error instanceof UserError ? this.error(error.message) : error;
    }
  }

  expand(text: string, options?: { secret: boolean }): string {
    return this.attempt(() => this.#options.environment?.expand(text, options) ?? text);
  }

  hasVariable(name: string): boolean {
    return this.#options.variables?.some((known) => known.toLowerCase() === name.toLowerCase()) ?? true;
  }

  requireVariable(name: string): void {
    if (this.hasVariable(name)) return;
    const hint = suggest(name, this.#options.variables ?? [], "The cases have");
    const remedy =
      name === "input" ? " To make a column the input, write cases: { file: …, input: COLUMN }" : "";
    throw this.error(`no case has "${name}". ${hint}${remedy}`);
  }

  template(source: string, options?: { secret: boolean }): Template {
    const template = this.attempt(() => new Template(source, this.#options.environment, options));
    for (const name of template.names) this.requireVariable(name);
    return template;
  }

  jsonTemplate(source: unknown, options?: { secret: boolean }): JsonTemplate {
    return new JsonTemplate(source, (text, path) => this.at(...path).template(text, options));
  }
}
