import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { nameSchema, pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import {
  aboutSchema,
  caseChangeSchema,
  datasetDetailSchema,
  datasetSchema,
  datasetVersionSchema,
} from "../../../shared/datasets/dataset.ts";
import { UserError } from "../../../shared/errors.ts";
import { createDataset, getDataset, relock, renameDataset, updateDataset } from "../../datasets/datasets.ts";
import { diffVersions, listVersions, restoreVersion } from "../../datasets/history.ts";
import { describeDataset, listDatasets } from "../../datasets/summaries.ts";
import type { StoredDataset } from "../../datasets/tables.ts";
import { exportCases } from "../../datasets/writing/export-cases.ts";
import { casesToExport } from "../../datasets/writing/export-dataset.ts";
import { EXPORT_FORMATS } from "../../datasets/writing/write-rows.ts";
import { audit } from "../../projects/audit.ts";
import { ensureProject } from "../../projects/projects.ts";
import { type Env, jsonBody, P, projectOf, projectParams, refusals, replies, routes } from "../routing.ts";

export const D = `${P}/datasets/{dataset}` as const;
export const datasetParams = projectParams.extend({ dataset: z.string() });

export async function datasetOf(c: Context<Env>): Promise<StoredDataset> {
  return getDataset(c.var.db, (await projectOf(c)).id, c.req.param("dataset") ?? "");
}

/** A name from the path, for something that is made on first use. */
export function newNameOf(c: Context<Env>, param: "project" | "dataset"): string {
  const { data, error } = nameSchema.safeParse(c.req.param(param));
  if (error) throw new UserError(`${param}: ${error.issues[0]?.message}.`);
  return data;
}

const params = datasetParams;
const versionNumber = z.coerce.number<number | string>().int().min(0);
const count = z.number().int();

const CONTENT_TYPES = {
  jsonl: "application/x-ndjson; charset=utf-8",
  csv: "text/csv; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

export const datasetRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/datasets`,
      summary: "List datasets, archived ones too",
      request: { params: projectParams, query: pageQuerySchema },
      responses: replies(pageSchema(datasetSchema)),
    }),
    async (c) => c.json(await listDatasets(c.var.db, (await projectOf(c)).id, c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/datasets`,
      summary: "Make an empty dataset",
      request: { params: projectParams, body: jsonBody(z.object({ name: nameSchema })) },
      responses: replies(datasetDetailSchema),
    }),
    async (c) => {
      const project = newNameOf(c, "project");
      const made = await c.var.db.tx(async (tx) =>
        createDataset(tx, (await ensureProject(tx, project)).id, c.req.valid("json").name),
      );
      return c.json(await describeDataset(c.var.db, made), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: D,
      summary: "Get a dataset",
      request: { params },
      responses: replies(datasetDetailSchema),
    }),
    async (c) => c.json(await describeDataset(c.var.db, await datasetOf(c)), 200),
  )
  .openapi(
    createRoute({
      method: "patch",
      path: D,
      summary: "Rename or archive a dataset. Its old name keeps working",
      request: {
        params,
        body: jsonBody(z.strictObject({ name: nameSchema, archived: z.boolean() }).partial()),
      },
      responses: replies(datasetDetailSchema),
    }),
    async (c) => {
      const dataset = await datasetOf(c);
      const { name, archived } = c.req.valid("json");
      const updated = await c.var.db.tx(async (tx) => {
        const named = name === undefined ? dataset : await renameDataset(tx, dataset, name);
        if (archived === undefined || archived === (named.archivedAt !== null)) return named;
        await audit(tx, named.projectId, archived ? "dataset.archive" : "dataset.restore", named.name);
        return updateDataset(tx, named, { archivedAt: archived ? new Date() : null });
      });
      return c.json(await describeDataset(c.var.db, updated), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${D}/versions`,
      summary: "List a dataset's versions, newest first",
      request: { params, query: pageQuerySchema },
      responses: replies(pageSchema(datasetVersionSchema)),
    }),
    async (c) => c.json(await listVersions(c.var.db, await datasetOf(c), c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${D}/diff`,
      summary: "List the cases that differ between two versions. Version 0 is empty",
      request: { params, query: pageQuerySchema.extend({ from: versionNumber, to: versionNumber }) },
      responses: replies(
        z.object({
          items: z.array(caseChangeSchema),
          nextCursor: z.string().nullable(),
          added: count,
          changed: count,
          removed: count,
        }),
      ),
    }),
    async (c) => c.json(await diffVersions(c.var.db, await datasetOf(c), c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${D}/versions`,
      summary: "Make a new version with the cases of an older one",
      request: { params, body: jsonBody(aboutSchema.extend({ restore: count })) },
      responses: replies(datasetDetailSchema),
    }),
    async (c) => {
      const dataset = await datasetOf(c);
      const { restore, ...about } = c.req.valid("json");
      const restored = await c.var.db.tx(async (tx) =>
        restoreVersion(tx, await relock(tx, dataset), restore, about),
      );
      return c.json(await describeDataset(c.var.db, restored), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${D}/export`,
      summary: "Download a dataset's cases",
      request: {
        params,
        query: z.object({
          format: z.enum(EXPORT_FORMATS).default("jsonl"),
          version: versionNumber.optional(),
        }),
      },
      responses: { 200: { description: "The file." }, ...refusals },
    }),
    async (c) => {
      const dataset = await datasetOf(c);
      const { format, version } = c.req.valid("query");
      const cases = await casesToExport(c.var.db, dataset, version);
      // A workbook has limits, and a download that has begun can no longer say why it stopped.
      if (format === "xlsx") await finished(exportCases(format, cases).resume());
      const name = encodeURIComponent(`${dataset.name}-v${version ?? dataset.version}.${format}`).replaceAll(
        "'",
        "%27",
      );
      return c.body(Readable.toWeb(exportCases(format, cases)) as ReadableStream, 200, {
        "content-type": CONTENT_TYPES[format],
        "content-disposition": `attachment; filename*=UTF-8''${name}`,
      });
    },
  );
