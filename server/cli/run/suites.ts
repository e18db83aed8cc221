import { statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../../shared/errors.ts";
import { shownPath } from "../../base/paths.ts";
import type { Store } from "../../projects/store.ts";
import { datasetTags } from "../../runs/operations.ts";
import { requireTags, sharesTag, tagsIn } from "../../runs/tags.ts";
import { readSuites, type Suite } from "../../suites/suite-file.ts";
import { note, say } from "../common/terminal.ts";

async function suitesIn(folder: string): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  const options = { cwd: folder, absolute: true, ignore: "**/node_modules/**", caseSensitiveMatch: false };
  const found = await glob("**/*.eval.{yaml,yml,json}", options);
  if (found.length > 0) return found.sort();
  const [config] = await glob("promptfooconfig.{yaml,yml,json}", options);
  const hint = config ? ` To run its promptfoo config, name the file: ${shownPath(config)}` : "";
  throw new UserError(
    `${folder} holds no suite. In a folder, only files named like checkout.eval.yaml are run.${hint}`,
  );
}

/** The files that were named, and the suites in the folders that were, each once. */
export async function suitePaths(given: string[]): Promise<string[]> {
  const paths: string[] = [];
  for (const path of given) {
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    paths.push(...(isFolder ? await suitesIn(path) : [path]));
  }
  return [...new Set(paths.map((path) => resolve(path)))];
}

/** Reads a file, and says what its conversion left out. Of an AI Spec's suites, `apps` picks some. */
export async function suitesToRun(path: string, apps: string[] | undefined): Promise<Suite[]> {
  const all = await readSuites(path);
  for (const line of all.flatMap(({ notes = [] }) => notes)) say(note.dim(line));
  const namesIn = ({ definition }: Suite): string[] => definition.apps.flatMap(({ name }) => name ?? []);
  const chosen = all.filter((suite) => namesIn(suite).some((name) => apps?.includes(name)));
  const suites = chosen.length > 0 ? chosen : all;
  const untested = suites.filter(({ convertedFrom, cases }) => convertedFrom && !cases);
  if (untested.length === suites.length) {
    const remedy = 'Give an assistant "tests", each with "steps" of a "prompt" and an "expected_output".';
    throw new UserError(`${shownPath(path)} has no tests to run. ${remedy}`);
  }
  for (const suite of untested) say(note.dim(`Skipped ${namesIn(suite).join(", ")}, which has no tests.`));
  return suites.filter((suite) => !untested.includes(suite));
}

/** Every tag on a check or a case, whether the case is in the suite's file or only in its stored dataset. */
async function tagsOfSuite(store: Store, { definition, cases, dataset }: Suite): Promise<string[]> {
  return [
    ...definition.checks.flatMap(({ tags = [] }) => tags),
    ...(cases ? await tagsIn(cases.source.batches()) : []),
    ...(await store.call(datasetTags, { dataset, hasFile: cases !== undefined })),
  ];
}

/** The suites that have any of the tags. A tag that none has is a slip, and would quietly test less. */
export async function suitesWithTags(
  storeOf: (project: string) => Store,
  suites: Suite[],
  tags: string[],
): Promise<Suite[]> {
  if (tags.length === 0) return suites;
  const known = new Map<Suite, string[]>();
  for (const suite of suites) known.set(suite, await tagsOfSuite(storeOf(suite.project), suite));
  requireTags(tags, [...new Set([...known.values()].flat())]);
  return suites.filter((suite) => {
    if (sharesTag(tags, known.get(suite) ?? [])) return true;
    say(note.dim(`Skipped ${shownPath(suite.path)}, where nothing has the tag ${tags.join(" or ")}.`));
    return false;
  });
}
