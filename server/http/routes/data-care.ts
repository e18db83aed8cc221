import { createRoute } from "@hono/zod-openapi";
import {
  dataSettingsChangeSchema,
  dataSettingsSchema,
  endUserSchema,
  erasurePreviewSchema,
  erasureRequestSchema,
  erasureSchema,
  retentionPreviewSchema,
  retentionQuerySchema,
} from "../../../shared/projects/data-care.ts";
import { changeDataSettings, getDataSettings } from "../../projects/data-settings.ts";
import { eraseUser, previewErasure } from "../../upkeep/erasure/erase.ts";
import { upkeepJob } from "../../upkeep/jobs.ts";
import { previewRetention } from "../../upkeep/retention.ts";
import { jsonBody, P, projectParams as params, projectOf, replies, routes } from "../routing.ts";

export const dataCareRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/settings/data`,
      summary: "Get how long production logs are kept, and what is masked in them",
      request: { params },
      responses: replies(dataSettingsSchema),
    }),
    async (c) => c.json(await getDataSettings(c.var.db, (await projectOf(c)).id), 200),
  )
  .openapi(
    createRoute({
      method: "patch",
      path: `${P}/settings/data`,
      summary:
        "Change retention, which starts deleting at once, or masking, which applies to what comes next",
      request: { params, body: jsonBody(dataSettingsChangeSchema) },
      responses: replies(dataSettingsSchema),
    }),
    async (c) => {
      const change = c.req.valid("json");
      const settings = await changeDataSettings(c.var.db, (await projectOf(c)).id, change);
      if (change.retentionDays) await c.var.jobs.send(upkeepJob, undefined);
      return c.json(settings, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/retention-preview`,
      summary: "Count what keeping logs for this many days would delete now",
      request: { params, query: retentionQuerySchema },
      responses: replies(retentionPreviewSchema),
    }),
    async (c) =>
      c.json(await previewRetention(c.var.db, (await projectOf(c)).id, c.req.valid("query").days), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/erasures/preview`,
      summary: "Count what erasing an end user would delete, and list the cases made from it",
      request: { params, body: jsonBody(endUserSchema) },
      responses: replies(erasurePreviewSchema),
    }),
    async (c) =>
      c.json(await previewErasure(c.var.db, (await projectOf(c)).id, c.req.valid("json").userId), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/erasures`,
      summary: "Erase an end user's logs and feedback for good, and list the cases made from them",
      request: { params, body: jsonBody(erasureRequestSchema) },
      responses: replies(erasureSchema),
    }),
    async (c) => c.json(await eraseUser(c.var.db, (await projectOf(c)).id, c.req.valid("json")), 200),
  );
