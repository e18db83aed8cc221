import { hash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { relative, resolve, sep } from "node:path";
import type { AppSetup } from "./types.ts";

const IGNORED = ["**/node_modules/**", "**/.git/**", "**/.thumbwheel/**", "**/__pycache__/**"];

async function filesMatching(pattern: string, folder: string): Promise<string[]> {
  const path = resolve(folder, pattern);
  if (existsSync(path) && statSync(path).isFile()) return [path];
  const { glob } = await import("tinyglobby");
  return glob(pattern, { cwd: folder, absolute: true, ignore: IGNORED });
}

export async function hashOfSource(path: string): Promise<string> {
  // Git changes line ends between systems, and that is no new version.
  const bytes = (await readFile(path, "latin1")).replaceAll("\r\n", "\n");
  return hash("sha256", bytes, "hex").slice(0, 16);
}

/** A short hash of each source file, by its path from the suite, so that a version shows which file changed. */
export async function hashSources(
  patterns: string[],
  { folder, scope }: AppSetup,
): Promise<Record<string, string>> {
  const hashes: Record<string, string> = {};
  for (const [index, pattern] of patterns.entries()) {
    const paths = await filesMatching(pattern, folder);
    if (paths.length === 0) {
      throw scope.at("sources", index).error(`no file matches "${pattern}". Paths are relative to the suite`);
    }
    for (const path of paths.sort())
      hashes[relative(folder, path).replaceAll(sep, "/")] = await hashOfSource(path);
  }
  return hashes;
}
