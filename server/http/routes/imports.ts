import { Readable } from "node:stream";
import { createRoute } from "@hono/zod-openapi";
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
import { type Env, jsonBody, noReply, P, projectParams, replies, routes } from "../routing.ts";
import { newNameOf } from "./datasets.ts";

const path = `${P}/imports/{upload}` as const;
const params = projectParams.extend({ upload: z.string() });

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

export const importRoutes = routes()
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/imports`,
      summary: "Upload a file of cases, as the whole body. Nothing is imported yet",
      request: {
        params: projectParams,
        query: z.object({ name: z.string().max(255).describe("The file's name, which gives its format.") }),
      },
      responses: replies(z.object({ id: z.string() })),
    }),
    async (c) => {
      const { name } = c.req.valid("query");
      formatOf(name);
      refuseLargeUpload(name, Number(c.req.header("content-length") ?? 0));
      const { id } = await receiveUpload(newNameOf(c, "project"), name, c.req.raw.body ?? Readable.from([]));
      return c.json({ id }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${path}/preview`,
      summary: "See an upload's first rows, its column mapping, and what importing it would do",
      request: { params, body: jsonBody(importChoicesSchema) },
      responses: replies(importPreviewSchema),
    }),
    async (c) => c.json(await previewImport(c.var.db, importOf(uploadOf(c), c.req.valid("json"))), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path,
      summary: "Import an upload, as one version",
      request: { params, body: jsonBody(importChoicesSchema.extend(aboutSchema.shape)) },
      responses: replies(importOutcomeSchema),
    }),
    async (c) => {
      const { author, note, ...choices } = c.req.valid("json");
      return c.json(await importCases(c.var.db, { ...importOf(uploadOf(c), choices), author, note }), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path,
      summary: "See how far a preview or an import has come",
      request: { params },
      responses: replies(importProgressSchema),
    }),
    (c) => c.json(uploadOf(c).progress, 200),
  )
  .openapi(
    createRoute({
      method: "delete",
      path,
      summary: "Discard an upload, which otherwise goes after an hour",
      request: { params },
      responses: noReply,
    }),
    async (c) => {
      await discardUpload(uploadOf(c));
      return c.body(null, 204);
    },
  );
