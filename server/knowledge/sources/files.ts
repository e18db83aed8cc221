import { readFile, stat } from "node:fs/promises";
import { relative, resolve, sep } from "node:path";
import { glob } from "tinyglobby";
import { codeOf, UserError } from "../../../shared/errors.ts";
import { type Collection, KNOWLEDGE_LIMITS, lengthOf, requireAtMost } from "../collection.ts";
import { NoTextError, readDocument, refuseLargeFile } from "./read-document.ts";

/** The last is the lock that Word keeps beside an open file. Globs leave out hidden files, such as .env. */
const IGNORED = ["**/node_modules/**", "**/__pycache__/**", "**/~$*"];

async function pathsOf(pattern: string, folder: string): Promise<string[]> {
  const path = resolve(folder, pattern);
  const found = await stat(path).catch(() => undefined);
  if (found?.isFile()) return [path];
  const options = { absolute: true, ignore: IGNORED, caseSensitiveMatch: false };
  const paths = await glob(found ? "**" : pattern, { ...options, cwd: found ? path : folder });
  if (paths.length === 0)
    throw new UserError(`no file matches "${pattern}". Paths are relative to the suite`);
  return paths;
}

/** Each file is named by its path from `folder`. */
export async function readFiles(patterns: string[], folder: string): Promise<Collection> {
  const paths = (await Promise.all(patterns.map((pattern) => pathsOf(pattern, folder)))).flat();
  const names = [...new Set(paths.map((path) => relative(folder, path).replaceAll(sep, "/")))].sort();
  requireAtMost(names.length, KNOWLEDGE_LIMITS.documents, "files");

  const collection: Collection = { documents: [], skipped: [] };
  let characters = 0;
  for (const name of names) {
    const path = resolve(folder, name);
    try {
      refuseLargeFile((await stat(path)).size);
      const document = await readDocument(name.normalize(), await readFile(path));
      collection.documents.push(document);
      characters += lengthOf(document);
    } catch (error) {
      if (error instanceof NoTextError) collection.skipped.push({ name, reason: error.message });
      else if (codeOf(error) === "EACCES") collection.skipped.push({ name, reason: "may not be read" });
      else throw error;
    }
    requireAtMost(characters, KNOWLEDGE_LIMITS.characters, "characters");
  }
  return collection;
}
