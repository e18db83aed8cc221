import { createRoute } from "@hono/zod-openapi";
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
import { type Env, jsonBody, P, projectOf, projectParams, refusals, replies, routes } from "../routing.ts";
import { newNameOf } from "./datasets.ts";

const A = `${P}/apps/{app}` as const;
const params = projectParams.extend({ app: z.string() });
const versionNumber = z.coerce.number<number | string>().int().min(1).max(999_999_999);
const withDefinition = z.object({ definition: definitionSchema });

const uploadSchema = aboutSchema.pick({ author: true }).extend({
  name: z.string().min(1).max(255).describe("The file's name, which names a suite that has no `name`."),
  text: z.string().describe("A suite or an AI Spec, as YAML."),
});

async function appOf(c: Context<Env>): Promise<StoredApp> {
  return getApp(c.var.db, (await projectOf(c)).id, c.req.param("app") ?? "");
}

export const appRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/apps`,
      summary: "List apps",
      request: { params: projectParams, query: pageQuerySchema },
      responses: replies(pageSchema(appSummarySchema)),
    }),
    async (c) => c.json(await listApps(c.var.db, (await projectOf(c)).id, c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/apps`,
      summary: "Make an app with no version yet, and an empty dataset for its tests",
      request: { params: projectParams, body: jsonBody(z.object({ name: nameSchema })) },
      responses: replies(appDetailSchema),
    }),
    async (c) => {
      const project = newNameOf(c, "project");
      const app = await c.var.db.tx(async (tx) =>
        createApp(tx, (await ensureProject(tx, project)).id, c.req.valid("json").name),
      );
      return c.json(await describeApp(c.var.db, app), 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/app-imports`,
      summary: "Import a suite or an AI Spec. Local paths, code and typed-out credentials are refused",
      request: { params: projectParams, body: jsonBody(uploadSchema) },
      responses: replies(appImportSchema),
    }),
    async (c) => {
      const { importSuite } = await import("../../serving/editor/import-suite.ts");
      const upload = { ...c.req.valid("json"), project: newNameOf(c, "project") };
      return c.json(await importSuite(c.var.db, c.var.operator, upload), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: A,
      summary: "Get an app as it was last saved, with the dataset and checks that test it",
      request: { params },
      responses: replies(appDetailSchema),
    }),
    async (c) => c.json(await describeApp(c.var.db, await appOf(c)), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${A}/versions`,
      summary: "List an app's versions, newest first, with each one's latest run and gate",
      request: { params, query: pageQuerySchema },
      responses: replies(pageSchema(appVersionSchema)),
    }),
    async (c) => c.json(await listVersions(c.var.db, await appOf(c), c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${A}/versions`,
      summary: "Save a definition. One that an earlier version had is that version again",
      request: { params, body: jsonBody(withDefinition) },
      responses: replies(appDetailSchema),
    }),
    async (c) => {
      const app = await appOf(c);
      await saveVersion(c.var.db, c.var.operator, app, c.req.valid("json").definition);
      return c.json(await describeApp(c.var.db, app), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${A}/versions/{version}`,
      summary: "Get a version's definition",
      request: { params: params.extend({ version: versionNumber }) },
      responses: replies(withDefinition),
    }),
    async (c) => {
      const { projectId, name } = await appOf(c);
      const { definition } = await findVersion(
        c.var.db,
        projectId,
        `${name}@${c.req.valid("param").version}`,
      );
      return c.json({ definition }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${A}/export`,
      summary: "Get an app as a suite file, with its tests inline",
      request: { params, query: z.object({ version: versionNumber.optional() }) },
      responses: {
        200: { description: "The file.", content: { "application/yaml": { schema: z.string() } } },
        ...refusals,
      },
    }),
    async (c) => {
      const { db, operator } = c.var;
      const file = await exportSuite(
        db,
        operator,
        await projectOf(c),
        await appOf(c),
        c.req.valid("query").version,
      );
      return c.body(file, 200, { "content-type": "application/yaml; charset=utf-8" });
    },
  );
