import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** A file shipped in the package. The code runs from source or from dist, at different depths. */
export function packagePath(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return join(folder, ...parts);
}

/** A path as the user would type it from where they are. */
export function shownPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.startsWith("..") ? path : near || ".";
}

/** The top of the git checkout that holds this file or, where there is none, the current folder. */
export function checkoutOf(path: string): string {
  for (let folder = dirname(path); dirname(folder) !== folder; folder = dirname(folder))
    if (existsSync(join(folder, ".git"))) return folder;
  return process.cwd();
}

/** The path as every checkout has it, wherever that lies. */
export function pathInCheckout(path: string): string {
  return relative(checkoutOf(path), path).replaceAll(sep, "/");
}

/** Either may be absolute, or a path within a checkout. */
export function isSamePath(a: string | null, b: string | null): boolean {
  if (a === null || b === null || isAbsolute(a) === isAbsolute(b)) return a === b;
  const [whole, part] = isAbsolute(a) ? [a, b] : [b, a];
  return whole.replaceAll(sep, "/").endsWith(`/${part}`);
}
