import { isRecord, textOf } from "../../../shared/values.ts";
import type { Definition } from "../../api/apps.ts";

/** Each value under its path, such as `knowledge › policy › source › text`. */
function leavesOf(value: unknown, path: string): [string, unknown][] {
  if (isRecord(value))
    return Object.entries(value).flatMap(([key, inner]) =>
      key === "schema" ? [[`${path} › ${key}`, documentText(inner)]] : leavesOf(inner, `${path} › ${key}`),
    );
  if (!Array.isArray(value) || !value.some(isRecord)) return [[path, value]];
  const names = value.map((item, index) => textOf(item?.name) || String(index + 1));
  return value.flatMap(({ name: _, ...item }, index) => {
    const name = names[index] as string;
    return leavesOf(item, `${path} › ${names.indexOf(name) === index ? name : `${name} ${index + 1}`}`);
  });
}

function documentText(schema: unknown): string {
  return typeof schema === "string" ? schema : JSON.stringify(schema, null, 2);
}

/** Knowledge and APIs taken apart, so that a diff shows the document that changed and not all of them. */
export function readable({ knowledge = [], apis = [], ...rest }: Definition): Definition {
  const parts = [...leavesOf(knowledge, "knowledge"), ...leavesOf(apis, "apis")];
  return { ...rest, ...Object.fromEntries(parts.filter(([path]) => path.includes("›"))) };
}
