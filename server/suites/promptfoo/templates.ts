import { UserError } from "../../../shared/errors.ts";
import { Environment } from "../../base/environment.ts";
import { NunjucksTemplate } from "../../base/nunjucks.ts";
import type { Variables } from "../../base/template.ts";
import { isTemplated } from "../../checks/check-value.ts";

const PLAIN_VARIABLE = /\{\{\s*([A-Za-z_]\w*)\s*\}\}/g;

/** What is filled in here is stored with the cases, so it may read no secret. */
function readPublic(name: string): string | undefined {
  const environment = new Environment(process.env);
  const value = environment.get(name);
  if (environment.mask(value) === value) return value;
  throw new UserError(
    `env.${name} is a secret, which would be stored with the case. Read it in the provider`,
  );
}

/** Fills a Nunjucks template now, for one test. */
export function render(source: string, vars: Variables): string {
  return isTemplated(source) ? new NunjucksTemplate(source, readPublic).fill({ vars }) : source;
}

/** The names that `{{ … }}` starts with, apart from those that the template itself sets. */
export function namesIn(source: string): string[] {
  const code = source.replace(/\{%-?\s*raw[\s\S]*?endraw\s*-?%\}/g, "");
  const ownNames = (code.match(/\{%-?\s*(?:for\s.*?\sin\s|set\s[^=%]*|macro\s[^%]*)/g) ?? []).join(" ");
  const known = new Set(["env", "loop", "range", "not", "true", "false", ...ownNames.split(/\W+/)]);
  const names = [...code.matchAll(/\{\{[-\s(]*([A-Za-z_]\w*)/g)].map(([, name]) => name as string);
  return [...new Set(names)].filter((name) => !known.has(name));
}

/** Text that a suite's template gives back as it is. */
export function verbatim(text: string): string {
  return text.replace(/\{(?=[{%]|\$\{)|\$(?=\{)/g, '{{ "$&" }}');
}

/**
 * The suite's template for a Nunjucks one that holds only plain variables. `reference` gives the template of
 * each, or nothing where it has none.
 */
export function translate(
  source: string,
  reference: (name: string) => string | undefined,
): string | undefined {
  const pieces = source.split(PLAIN_VARIABLE).map((piece, index) => {
    if (index % 2 === 1) return reference(piece);
    return /\{[{%#]|\{$/.test(piece) ? undefined : verbatim(piece);
  });
  return pieces.includes(undefined) ? undefined : pieces.join("");
}
