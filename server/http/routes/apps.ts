import type { Context } from "hono";
import { z } from "zod";
import { nameSchema, pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import {
  appDetailSchema,
  appImportSchema,
  appSummarySchema,
  appVersionSchema,
  definitionSchema,
} from "../../../shared/apps/app-editor.ts";
import { aboutSchema } from "../../../shared/datasets/dataset.ts";
import { findVersion } from "../../apps/references.ts";
import { ensureProject } from "../../projects/projects.ts";
import { describeApp, getApp, listApps, type StoredApp } from "../../serving/editor/apps.ts";
import { exportSuite } from "../../serving/editor/export-suite.ts";
import { createApp, saveVersion } from "../../serving/editor/save.ts";
import { listVersions } from "../../serving/editor/versions.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { newNameOf, projectOf } from "./common.ts";

const versionNumber = z.coerce.number<number | string>().int().min(1).max(999_999_999);
const withDefinition = z.object({ definition: definitionSchema });

const uploadSchema = aboutSchema.pick({ author: true }).extend({
  name: z.string().min(1).max(255).describe("The file's name, which names a suite that has no `name`."),
  text: z.string().describe("A suite or an AI Spec, as YAML."),
});

async function appOf(c: Context<Env>): Promise<StoredApp> {
  return getApp(c.var.db, (await projectOf(c)).id, c.req.param("app") ?? "");
}

export const appRoutes = [
  route(
    "GET P/apps",
    { id: "listApps", summary: "List apps", query: pageQuerySchema, reply: pageSchema(appSummarySchema) },
    async (c, { query }) => listApps(c.var.db, (await projectOf(c)).id, query),
  ),
  route(
    "POST P/apps",
    {
      id: "createApp",
      summary: "Make an app with no version yet, and an empty dataset for its tests",
      body: z.object({ name: nameSchema }),
      reply: appDetailSchema,
    },
    async (c, { body }) => {
      const project = newNameOf(c, "project");
      const app = await c.var.db.tx(async (tx) =>
        createApp(tx, (await ensureProject(tx, project)).id, body.name),
      );
      return describeApp(c.var.db, app);
    },
  ),
  route(
    "POST P/suites/import",
    {
      id: "importSuite",
      summary: "Import a suite or an AI Spec. Local paths, code and typed-out credentials are refused",
      body: uploadSchema,
      reply: appImportSchema,
    },
    async (c, { body }) => {
      const { importSuite } = await import("../../serving/editor/import-suite.ts");
      const upload = { ...body, project: newNameOf(c, "project") };
      return importSuite(c.var.db, c.var.operator, upload);
    },
  ),
  route(
    "GET P/apps/{app}",
    {
      id: "getApp",
      summary: "Get an app as it was last saved, with the dataset and checks that test it",
      reply: appDetailSchema,
    },
    async (c) => describeApp(c.var.db, await appOf(c)),
  ),
  route(
    "GET P/apps/{app}/versions",
    {
      id: "listAppVersions",
      summary: "List an app's versions, newest first, with each one's latest run and gate",
      query: pageQuerySchema,
      reply: pageSchema(appVersionSchema),
    },
    async (c, { query }) => listVersions(c.var.db, await appOf(c), query),
  ),
  route(
    "POST P/apps/{app}/versions",
    {
      id: "createAppVersion",
      summary: "Save a definition. One that an earlier version had is that version again",
      body: withDefinition,
      reply: appDetailSchema,
    },
    async (c, { body }) => {
      const app = await appOf(c);
      await saveVersion(c.var.db, c.var.operator, app, body.definition);
      return describeApp(c.var.db, app);
    },
  ),
  route(
    "GET P/apps/{app}/versions/{version}",
    {
      id: "getAppVersion",
      summary: "Get a version's definition",
      params: z.object({ version: versionNumber }),
      reply: withDefinition,
    },
    async (c, { params }) => {
      const { projectId, name } = await appOf(c);
      const { definition } = await findVersion(c.var.db, projectId, `${name}@${params.version}`);
      return { definition };
    },
  ),
  route(
    "GET P/apps/{app}/export",
    {
      id: "exportApp",
      summary: "Get an app as a suite file, with its tests inline",
      query: z.object({ version: versionNumber.optional() }),
      responses: {
        200: { description: "The file.", content: { "application/yaml": { schema: z.string() } } },
      },
    },
    async (c, { query }) => {
      const { db, operator } = c.var;
      const file = await exportSuite(db, operator, await projectOf(c), await appOf(c), query.version);
      return c.body(file, 200, { "content-type": "application/yaml; charset=utf-8" });
    },
  ),
];
