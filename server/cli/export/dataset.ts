import { dirname, resolve } from "node:path";
import { AttachmentFolder } from "../../datasets/attachments/folder.ts";
import { getDataset } from "../../datasets/datasets.ts";
import { casesToExport } from "../../datasets/export-dataset.ts";
import { exportCases } from "../../datasets/writing/export-cases.ts";
import { withDatabase } from "../database.ts";
import { projectNamed } from "../lookup.ts";
import { type ExportFlags, writeExport } from "./output.ts";

export function exportDataset(name: string, flags: ExportFlags & { version?: number }): Promise<void> {
  return withDatabase(async (db) => {
    const dataset = await getDataset(db, (await projectNamed(db, flags.project)).id, name);
    const cases = await casesToExport(db, dataset, flags.version);
    const beside = flags.out
      ? new AttachmentFolder(db, dataset.projectId, dirname(resolve(flags.out)))
      : undefined;
    await writeExport(flags, (format) => exportCases(format, cases, { beside })).catch(
      async (error: unknown) => {
        await beside?.undo();
        throw error;
      },
    );
  });
}
