// The program of a server's threads. What it imported at the top would be loaded at the start of every command.
import type { Outcome, Task } from "../base/threads.ts";

const { UserError } = await import("../../shared/errors.ts");
const { pdfPages, pdfPictures } = await import("../datasets/attachments/pdf.ts");
const { casesYaml } = await import("../datasets/reading/formats/yaml.ts");
const { documentText, webPage } = await import("../knowledge/sources/read-document.ts");
const { suiteYaml } = await import("../suites/upload.ts");
const { openApiYaml } = await import("../tools/document.ts");

const TASKS: Task<never, unknown>[] = [
  casesYaml,
  documentText,
  openApiYaml,
  pdfPages,
  pdfPictures,
  suiteYaml,
  webPage,
];

export default async function perform(asked: { name: string; input: never }): Promise<Outcome<unknown>> {
  const task = TASKS.find(({ name }) => name === asked.name);
  if (!task) throw new Error(`The task "${asked.name}" is not listed.`);
  try {
    return { output: await task.work(asked.input) };
  } catch (error) {
    if (error instanceof UserError) return { message: error.message, code: error.code };
    throw error;
  }
}
