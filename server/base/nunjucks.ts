import nunjucks from "nunjucks";
import { messageOf, UserError } from "../../shared/errors.ts";
import { isRecord, textOf } from "../../shared/values.ts";
import { promptfooVars } from "./scripts.ts";
import type { Variables } from "./template.ts";

// With no loaders, {% include %} cannot read local files.
const engine = new nunjucks.Environment([], { autoescape: false })
  .addFilter("load", (text: string) => JSON.parse(text))
  .addFilter("json_escape", (value: unknown) => JSON.stringify(String(value ?? "")).slice(1, -1));

/** A copy whose objects print as JSON, and not as [object Object]. */
function printable(value: unknown): unknown {
  if (!isRecord(value) && !Array.isArray(value)) return value;
  const copy = Array.isArray(value)
    ? value.map(printable)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, printable(item)]));
  if (Array.isArray(value) && !value.some(isRecord)) return copy;
  return Object.defineProperty(copy, "toString", { value: () => textOf(value) });
}

function faultOf(error: unknown): UserError {
  const cause = messageOf(error).replace(/\(unknown path\)|\[Line \d+, Column \d+\]|\w*Error:/g, "");
  return new UserError(`the Nunjucks template failed: ${cause.replace(/\s+/g, " ").trim()}`);
}

/** A template in promptfoo's language. Nunjucks has no sandbox, so only the operator's files may hold one. */
export class NunjucksTemplate {
  readonly #template: nunjucks.Template;
  readonly #env: object;

  constructor(source: string, readEnvironment: (name: string) => string | undefined) {
    this.#env = new Proxy({}, { get: (_, name) => readEnvironment(String(name)) });
    try {
      this.#template = new nunjucks.Template(source, engine, undefined, true);
    } catch (error) {
      throw faultOf(error);
    }
  }

  fill(variables: Variables): string {
    try {
      return this.#template.render({ env: this.#env, ...(printable(promptfooVars(variables)) as object) });
    } catch (error) {
      throw faultOf(error);
    }
  }
}
