import { dirname, resolve } from "node:path";
import { nameSchema } from "../../../shared/api.ts";
import type { ImportChoices, ImportOutcome } from "../../../shared/datasets/dataset-import.ts";
import { formatCount, plural } from "../../../shared/format.ts";
import { DEFAULT_PROJECT } from "../../../shared/projects/project.ts";
import { shownPath } from "../../base/paths.ts";
import { importCheckedCases } from "../../checks/operations.ts";
import { systemUser } from "../../datasets/author.ts";
import { type Import, openWithInput } from "../../datasets/import/import.ts";
import { storedPath } from "../../datasets/operations.ts";
import { checked } from "../common/checked.ts";
import { keepHeapSmall } from "../common/heap.ts";
import { note, oneLine, print, printJson, say } from "../common/terminal.ts";
import { withStorage } from "../storage/storage.ts";
import { progressLine } from "./progress.ts";

export interface ImportFlags extends ImportChoices {
  project?: string;
  note?: string;
  dryRun?: boolean;
  json?: boolean;
}

function summaryOf(outcome: ImportOutcome, project: string, dryRun: boolean): string {
  const { dataset, version, added, changed, unchanged, others, changes } = outcome;
  const subject = `Dataset ${dataset} in project ${project}`;
  if (added + changed === 0)
    return `${subject} stays at v${version}: it holds the file's ${plural(unchanged, "case")} already.`;
  const counts = `${plural(added, "case")} added, ${formatCount(changed)} changed, ${formatCount(unchanged + others)} left alone`;
  if (!dryRun) return `${subject} is now at v${version}: ${counts}.`;
  return [
    `${subject} would be at v${version}: ${counts}. Nothing was stored.`,
    ...changes.map(
      ({ input, fields }) =>
        `  ${oneLine(`${oneLine(input, 60)}: changes ${fields.map(({ name }) => name).join(", ")}`, 120)}`,
    ),
  ].join("\n");
}

export async function importFile(file: string, flags: ImportFlags): Promise<void> {
  keepHeapSmall();
  const { sheet, encoding, input, expected, id, dryRun = false } = flags;
  const path = resolve(file);
  const progress = progressLine("cases");
  const project = checked("--project", nameSchema, flags.project ?? DEFAULT_PROJECT);
  const job: Omit<Import, "project" | "inspect"> = {
    dataset: checked("--dataset", nameSchema, flags.dataset),
    path,
    options: {
      sheet,
      encoding,
      input,
      expected,
      id,
      name: shownPath(path),
      remedies: "flags",
      folder: dirname(path),
    },
    author: systemUser(),
    note: flags.note,
    onProgress: progress.show,
  };
  const outcome = await withStorage(async (storage) => {
    const store = storage.of(project);
    const source = await openWithInput(job);
    return store.call(importCheckedCases, { ...job, path: storedPath(store, path), source, dryRun });
  }).finally(progress.clear);
  for (const line of outcome.notes) say(note.dim(line));
  if (flags.json) printJson({ dryRun, project, ...outcome });
  else print(summaryOf(outcome, project, dryRun));
}
