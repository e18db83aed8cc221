import { UserError } from "../../../shared/errors.ts";
import { isBlank, textOf } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";
import { suggest } from "../../base/suggest.ts";

const fold = (name: string): string =>
  name
    .normalize()
    .trim()
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/^\.\/|\/$/g, "");

/** A document goes by its path, the end of its path, or any folder that it is in. */
function isNamed(document: string, name: string): boolean {
  return `/${fold(document)}/`.includes(`/${name}/`);
}

/**
 * For each entry, the documents that a case's or request's `documents` selects. Undefined where it has none.
 * In a spreadsheet's cell, names are a JSON list, or stand between commas, semicolons or line breaks.
 */
export function selectDocuments(
  value: unknown,
  entries: { name: string; documents: string[] }[],
): Set<string>[] | undefined {
  const matches = (typed: string): string[][] => {
    const name = fold(typed);
    return entries.map((entry) =>
      entry.documents.filter((one) => fold(entry.name) === name || isNamed(one, name)),
    );
  };
  const isKnown = (name: string): boolean => matches(name).some((found) => found.length > 0);
  const given =
    typeof value === "string" && value.trim().startsWith("[") ? (tryParseJson(value) ?? value) : value;
  const names = [given]
    .flat()
    .filter((name) => !isBlank(name))
    .map(textOf)
    .flatMap((text) => (isKnown(text) ? text : text.split(/[,;\n]/).filter((name) => name.trim())));
  if (names.length === 0) return undefined;

  const unknown = names
    .find((name) => !isKnown(name))
    ?.trim()
    .slice(0, 200);
  if (unknown !== undefined) {
    const all = entries.flatMap(({ documents }) => documents);
    const hint = suggest(unknown, all, "It has").replace(/(?<=The nearest is ".*?"\.) It has: .*/s, "");
    throw new UserError(`"documents" names "${unknown}", which is not in the app's knowledge. ${hint}`);
  }
  const found = names.map(matches);
  return entries.map((_, index) => new Set(found.flatMap((byEntry) => byEntry[index] ?? [])));
}
