import { dirname, resolve } from "node:path";
import { AttachmentFolder } from "../../datasets/attachments/folder.ts";
import { attachmentBytes } from "../../datasets/operations.ts";
import { exportCases } from "../../datasets/writing/export-cases.ts";
import { casesOfStore } from "../../datasets/writing/export-dataset.ts";
import { withProject } from "../storage/lookup.ts";
import { type ExportFlags, writeExport } from "./output.ts";

export function exportDataset(name: string, flags: ExportFlags & { version?: number }): Promise<void> {
  return withProject(flags.project, async (store) => {
    const cases = await casesOfStore(store, name, flags.version);
    const beside = flags.out
      ? new AttachmentFolder(attachmentBytes(store), dirname(resolve(flags.out)))
      : undefined;
    await writeExport(flags, (format) => exportCases(format, cases, { beside })).catch(
      async (error: unknown) => {
        await beside?.undo();
        throw error;
      },
    );
  });
}
