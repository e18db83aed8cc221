import { takesText } from "../../../../shared/checks/check.ts";
import { UserError } from "../../../../shared/errors.ts";
import { valueAt } from "../../../../shared/values.ts";
import { readText, type TextOptions } from "../../../base/text-files.ts";
import { task } from "../../../base/threads.ts";
import { parseYaml, YamlFile } from "../../../base/yaml-file.ts";
import type { IsKnownColumn, Row } from "../types.ts";
import { listKeyOf } from "./wrapper.ts";

/** Everywhere but in a check's settings, which take real numbers. */
function keepsDigits(keys: string[]): boolean {
  return !keys.includes("checks") || takesText(keys.at(-1));
}

export const casesYaml = task(
  "cases-yaml",
  ({ name, text, isUpload }: { name: string; text: string; isUpload: boolean }) =>
    parseYaml(name, text, { keepsDigits, isUpload }),
);

export async function readYaml(
  path: string,
  options: TextOptions & { name: string; isUpload: boolean },
  isKnown: IsKnownColumn,
): Promise<Row[]> {
  const { name, isUpload } = options;
  const file = new YamlFile(
    name,
    await casesYaml.run({ name, text: await readText(path, options), isUpload }),
  );
  if (typeof file.value === "string")
    throw new UserError(`${name} holds text, not a list. Start each case on a new line with "- ".`);
  const key = listKeyOf(file.value, name, isKnown);
  const list = key === undefined ? file.value : valueAt(file.value, key);
  if (!Array.isArray(list)) return [{ value: list, line: 1 }];
  return list.map((value, index) => ({
    value,
    line: file.lineOf(key === undefined ? [index] : [key, index]),
  }));
}
