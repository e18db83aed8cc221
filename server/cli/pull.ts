import { dirname } from "node:path";
import { UserError } from "../../shared/errors.ts";
import { formatCount, plural } from "../../shared/format.ts";
import { shellWord } from "../../shared/shell-words.ts";
import { isRecord } from "../../shared/values.ts";
import { shownPath } from "../base/paths.ts";
import { type Pull, pullCases } from "../datasets/pull/pull.ts";
import { openCaseFile } from "../datasets/reading/source.ts";
import type { CaseSource } from "../datasets/reading/types.ts";
import type { Side } from "../datasets/sync/sync.ts";
import { readSuite, type Suite } from "../suites/suite-file.ts";
import { print, printJson } from "./common/terminal.ts";
import { withProject } from "./storage/lookup.ts";

export interface PullFlags {
  prefer?: Side;
  json?: boolean;
}

function layoutOf(
  { definition: { cases } }: Suite,
  name: string,
  file: string,
): Pick<Pull, "options" | "inline" | "readLike"> {
  if (Array.isArray(cases)) {
    return {
      options: {},
      inline: cases,
      readLike: async (path) => (await readSuite(path)).cases?.source as CaseSource,
    };
  }
  const options = { ...(isRecord(cases) && cases), name, folder: dirname(file) };
  return { options, readLike: (path) => openCaseFile(path, options) };
}

export async function pull(file: string, { prefer, json }: PullFlags): Promise<void> {
  const suite = await readSuite(file);
  const { project, dataset, cases } = suite;
  if (suite.convertedFrom) {
    throw new UserError(
      `${file} is ${suite.convertedFrom}, to which cases cannot be written. To save them for a suite:\n` +
        `  thumbwheel export dataset ${shellWord(dataset)} --project ${shellWord(project)} --out cases.jsonl`,
    );
  }
  if (!cases) {
    throw new UserError(
      `${file} runs the stored dataset "${dataset}", and has no file of cases to write to. To make one:\n` +
        `  thumbwheel export dataset ${shellWord(dataset)} --project ${shellWord(project)} --out cases.jsonl`,
    );
  }
  const name = shownPath(cases.file);
  const job = { dataset, suite: suite.path, prefer, ...cases, ...layoutOf(suite, name, cases.file) };
  const pulled = await withProject(project, (store) => pullCases(store, job));

  const { added, changed, removed } = pulled;
  if (json) printJson({ file: name, ...pulled });
  else if (added + changed + removed === 0)
    print(`${name} is up to date with the dataset ${pulled.dataset}.`);
  else
    print(
      `Wrote ${name}: ${plural(added, "case")} added, ${formatCount(changed)} changed, ${formatCount(removed)} removed.`,
    );
}
