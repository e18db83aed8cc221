import { takesText } from "../../../../shared/checks/check.ts";
import { UserError } from "../../../../shared/errors.ts";
import { valueAt } from "../../../../shared/values.ts";
import { YamlFile, type YamlOptions } from "../../../base/yaml-file.ts";
import type { IsKnownColumn, Row } from "../types.ts";
import { listKeyOf } from "./wrapper.ts";

/** Everywhere but in a check's settings, which take real numbers. */
function keepsDigits(keys: string[]): boolean {
  return !keys.includes("checks") || takesText(keys.at(-1));
}

export async function readYaml(path: string, options: YamlOptions, isKnown: IsKnownColumn): Promise<Row[]> {
  const file = await YamlFile.read(path, { ...options, keepsDigits });
  if (typeof file.value === "string") {
    throw new UserError(`${file.name} holds text, not a list. Start each case on a new line with "- ".`);
  }
  const key = listKeyOf(file.value, file.name, isKnown);
  const list = key === undefined ? file.value : valueAt(file.value, key);
  if (!Array.isArray(list)) return [{ value: list, line: 1 }];
  return list.map((value, index) => ({
    value,
    line: file.lineOf(key === undefined ? [index] : [key, index]),
  }));
}
