import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { messageOf, UserError } from "../../shared/errors.ts";
import { isRecord } from "../../shared/values.ts";
import { packagePath, shownPath } from "./paths.ts";

async function importFile(url: string): Promise<Record<string, unknown>> {
  if (!/\.([cm]?ts|[jt]sx)$/.test(url)) return import(url);
  const { tsImport } = await import("tsx/esm/api");
  return tsImport(url, import.meta.url);
}

/** The exports of the operator's JavaScript or TypeScript file. */
export async function importUserExports(path: string): Promise<Record<string, unknown>> {
  if (!existsSync(path))
    throw new UserError(`there is no file ${shownPath(path)}. Paths are relative to the suite`);
  const loaded = await importFile(pathToFileURL(path).href).catch((error: unknown) => {
    throw new UserError(`${shownPath(path)} could not be loaded: ${messageOf(error)}`);
  });
  // Outside a package of type "module", the file is compiled to CommonJS and its exports arrive one level down.
  return isRecord(loaded.default) ? loaded.default : loaded;
}

/** The same, for a file whose default export must be a function. */
export async function importUserModule(path: string): Promise<Record<string, unknown>> {
  const exports = await importUserExports(path);
  if (typeof exports.default !== "function") {
    throw new UserError(`${shownPath(path)} needs a function as its default export`);
  }
  return exports;
}

/** The error's message, with the line of the operator's own code that it came from, where its stack has one. */
export function messageWithPlace(error: unknown): string {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  for (const [, place = "", line] of stack.matchAll(
    /^ +at (?:async )?(?:.*? \()?(.+?)(?:\?.*)?:(\d+):\d+\)?$/gm,
  )) {
    const path = place.startsWith("file:") ? fileURLToPath(place) : place;
    const isOwn = isAbsolute(path) && !path.includes("node_modules") && !path.startsWith(packagePath("dist"));
    if (isOwn) return `${messageOf(error)} (${shownPath(path)} line ${line})`;
  }
  return messageOf(error);
}
