import { Readable } from "node:stream";
import type { Context } from "hono";
import { z } from "zod";
import { aboutSchema } from "../../../shared/datasets/dataset.ts";
import {
  type ImportChoices,
  importChoicesSchema,
  importOutcomeSchema,
  importPreviewSchema,
  importProgressSchema,
} from "../../../shared/datasets/dataset-import.ts";
import { validateCaseChecks } from "../../checks/case-checks.ts";
import { type Import, importCases } from "../../datasets/import/import.ts";
import { previewImport } from "../../datasets/import/preview.ts";
import {
  discardUpload,
  getUpload,
  receiveUpload,
  refuseLargeUpload,
  type Upload,
} from "../../datasets/import/uploads.ts";
import { formatOf } from "../../datasets/reading/row-file.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { newNameOf } from "./common.ts";

function uploadOf(c: Context<Env>): Upload {
  return getUpload(newNameOf(c, "project"), c.req.param("upload") ?? "");
}

function importOf(upload: Upload, { dataset, ...choices }: ImportChoices): Import {
  const { project, path, name } = upload;
  upload.progress = { stage: "reading", rows: 0, total: null };
  return {
    project,
    dataset,
    path,
    options: { ...choices, name, remedies: "screen" },
    inspect: validateCaseChecks,
    onProgress(progress) {
      upload.progress = progress;
    },
  };
}

export const uploadRoutes = [
  route(
    "POST P/uploads",
    {
      id: "createUpload",
      summary: "Upload a file of cases, as the whole body. Nothing is imported yet",
      query: z.object({ name: z.string().max(255).describe("The file's name, which gives its format.") }),
      takesFile: true,
      reply: z.object({ id: z.string() }),
    },
    async (c, { query }) => {
      const { name } = query;
      formatOf(name);
      refuseLargeUpload(name, Number(c.req.header("content-length") ?? 0));
      const { id } = await receiveUpload(newNameOf(c, "project"), name, c.req.raw.body ?? Readable.from([]));
      return { id };
    },
  ),
  route(
    "POST P/uploads/{upload}/preview",
    {
      id: "previewImport",
      summary: "See an upload's first rows, its column mapping, and what importing it would do",
      body: importChoicesSchema,
      reply: importPreviewSchema,
    },
    (c, { body }) => previewImport(c.var.db, importOf(uploadOf(c), body)),
  ),
  route(
    "POST P/uploads/{upload}/import",
    {
      id: "importUpload",
      summary: "Import an upload, as one version",
      body: importChoicesSchema.extend(aboutSchema.shape),
      reply: importOutcomeSchema,
    },
    (c, { body }) => {
      const { author, note, ...choices } = body;
      return importCases(c.var.db, { ...importOf(uploadOf(c), choices), author, note });
    },
  ),
  route(
    "GET P/uploads/{upload}",
    { id: "getUpload", summary: "See how far a preview or an import has come", reply: importProgressSchema },
    (c) => uploadOf(c).progress,
  ),
  route(
    "DELETE P/uploads/{upload}",
    { id: "deleteUpload", summary: "Discard an upload, which otherwise goes after an hour" },
    (c) => discardUpload(uploadOf(c)),
  ),
];
