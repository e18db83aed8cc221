import { isBlank, isRecord, textOf } from "../../shared/values.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import { tryParseJson } from "../base/json.ts";
import { type Variables, variable } from "../base/template.ts";

/** Gives a check's value for one case. */
export type Filled<Value> = (variables: Variables) => Value;

export function isTemplated(source: string): boolean {
  return /\{[{%]/.test(source);
}

export function isOneVariable(source: string): boolean {
  return /^\{\{[^{}]*\}\}$/.test(source);
}

/**
 * Fills a check's value, which is undefined for a case where it is blank. "Says {{ expected }}" asks nothing
 * of a case with no expected answer, so text counts as blank when all that it reads is.
 */
export function compileValue(
  source: unknown,
  scope: DefinitionScope,
  escapeValue?: (text: string) => string,
): Filled<unknown> {
  if (typeof source !== "string") {
    const template = scope.jsonTemplate(source);
    return (variables) => template.map((leaf) => leaf.value(variables)) ?? undefined;
  }
  const template = scope.template(source);
  const canBeBlank = template.names.length > 0 && !/\{%|\|\s*default\b/.test(source);
  const isWhole = isOneVariable(source);
  return (variables) => {
    const value = isWhole ? template.value(variables) : template.fill(variables, escapeValue);
    const readsNothing = canBeBlank && template.names.every((name) => isBlank(variable(variables, name)));
    return readsNothing || isBlank(value) ? undefined : value;
  };
}

/** Fills a value that may be a list, or a variable that holds one. Blank items are left out. */
export function compileList(
  source: unknown,
  scope: DefinitionScope,
  escapeValue?: (text: string) => string,
): Filled<unknown[]> {
  const items = Array.isArray(source)
    ? source.map((item, index) => compileValue(item, scope.at(index), escapeValue))
    : [compileValue(source, scope, escapeValue)];
  return (variables) => items.flatMap((item) => item(variables)).filter((item) => !isBlank(item));
}

export function compileTexts(
  source: unknown,
  scope: DefinitionScope,
  escapeValue?: (text: string) => string,
): Filled<string[]> {
  const list = compileList(source, scope, escapeValue);
  return (variables) => list(variables).map(textOf);
}

export function isStructured(value: unknown): boolean {
  return isRecord(value) || Array.isArray(value);
}

/** A spreadsheet's cell cannot hold a list, so it may spell one as JSON or with commas. 1,200 stays whole. */
export function compileSeveral(value: unknown, scope: DefinitionScope): Filled<string[]> {
  if (typeof value !== "string") return compileTexts(value, scope);
  const filled = compileValue(value, scope);
  return (variables) => {
    const given = filled(variables);
    const list = typeof given === "string" ? tryParseJson(given) : given;
    const items = Array.isArray(list) ? list : textOf(given).split(/(?<!\d),|,(?!\d{3}\b)/);
    return items.map((item) => textOf(item).trim()).filter(Boolean);
  };
}
