import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { z } from "zod";
import { nameSchema, pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import {
  aboutSchema,
  caseChangeSchema,
  datasetDetailSchema,
  datasetSchema,
  datasetVersionSchema,
} from "../../../shared/datasets/dataset.ts";
import { createDataset, relock, renameDataset, updateDataset } from "../../datasets/datasets.ts";
import { diffVersions, listVersions, restoreVersion } from "../../datasets/history.ts";
import { describeDataset, listDatasets } from "../../datasets/summaries.ts";
import { exportCases } from "../../datasets/writing/export-cases.ts";
import { casesToExport } from "../../datasets/writing/export-dataset.ts";
import { EXPORT_FORMATS } from "../../datasets/writing/write-rows.ts";
import { audit } from "../../projects/audit.ts";
import { ensureProject } from "../../projects/projects.ts";
import { FILE, route } from "../route.ts";
import { datasetOf, newNameOf, projectOf } from "./common.ts";

const versionNumber = z.coerce.number<number | string>().int().min(0);
// Null reads as 0, so the OpenAPI document would call it optional.
const neededVersion = versionNumber.meta({ param: { required: true } });
const count = z.number().int();

const CONTENT_TYPES = {
  jsonl: "application/x-ndjson; charset=utf-8",
  csv: "text/csv; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

export const datasetRoutes = [
  route(
    "GET P/datasets",
    {
      id: "listDatasets",
      summary: "List datasets, archived ones too",
      query: pageQuerySchema,
      reply: pageSchema(datasetSchema),
    },
    async (c, { query }) => listDatasets(c.var.db, (await projectOf(c)).id, query),
  ),
  route(
    "POST P/datasets",
    {
      id: "createDataset",
      summary: "Make an empty dataset",
      body: z.object({ name: nameSchema }),
      reply: datasetDetailSchema,
    },
    async (c, { body }) => {
      const project = newNameOf(c, "project");
      const made = await c.var.db.tx(async (tx) =>
        createDataset(tx, (await ensureProject(tx, project)).id, body.name),
      );
      return describeDataset(c.var.db, made);
    },
  ),
  route(
    "GET P/datasets/{dataset}",
    { id: "getDataset", summary: "Get a dataset", reply: datasetDetailSchema },
    async (c) => describeDataset(c.var.db, await datasetOf(c)),
  ),
  route(
    "PATCH P/datasets/{dataset}",
    {
      id: "updateDataset",
      summary: "Rename or archive a dataset. Its old name keeps working",
      body: z.strictObject({ name: nameSchema, archived: z.boolean() }).partial(),
      reply: datasetDetailSchema,
    },
    async (c, { body }) => {
      const dataset = await datasetOf(c);
      const { name, archived } = body;
      const updated = await c.var.db.tx(async (tx) => {
        const named = name === undefined ? dataset : await renameDataset(tx, dataset, name);
        if (archived === undefined || archived === (named.archivedAt !== null)) return named;
        await audit(tx, named.projectId, archived ? "dataset.archive" : "dataset.restore", named.name);
        return updateDataset(tx, named, { archivedAt: archived ? new Date() : null });
      });
      return describeDataset(c.var.db, updated);
    },
  ),
  route(
    "GET P/datasets/{dataset}/versions",
    {
      id: "listDatasetVersions",
      summary: "List a dataset's versions, newest first",
      query: pageQuerySchema,
      reply: pageSchema(datasetVersionSchema),
    },
    async (c, { query }) => listVersions(c.var.db, await datasetOf(c), query),
  ),
  route(
    "GET P/datasets/{dataset}/diff",
    {
      id: "listCaseChanges",
      summary: "List the cases that differ between two versions. Version 0 is empty",
      query: pageQuerySchema.extend({ from: neededVersion, to: neededVersion }),
      reply: pageSchema(caseChangeSchema).extend({
        added: count,
        changed: count,
        removed: count,
      }),
    },
    async (c, { query }) => diffVersions(c.var.db, await datasetOf(c), query),
  ),
  route(
    "POST P/datasets/{dataset}/versions",
    {
      id: "createDatasetVersion",
      summary: "Make a new version with the cases of an older one",
      body: aboutSchema.extend({ restore: count }),
      reply: datasetDetailSchema,
    },
    async (c, { body }) => {
      const dataset = await datasetOf(c);
      const { restore, ...about } = body;
      const restored = await c.var.db.tx(async (tx) =>
        restoreVersion(tx, await relock(tx, dataset), restore, about),
      );
      return describeDataset(c.var.db, restored);
    },
  ),
  route(
    "GET P/datasets/{dataset}/export",
    {
      id: "exportDataset",
      summary: "Download a dataset's cases",
      query: z.object({
        format: z.enum(EXPORT_FORMATS).default("jsonl"),
        version: versionNumber.optional(),
      }),
      responses: { 200: { description: "The file.", content: FILE } },
    },
    async (c, { query }) => {
      const dataset = await datasetOf(c);
      const { format, version } = query;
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
  ),
];
