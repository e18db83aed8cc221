import {
  dataSettingsChangeSchema,
  dataSettingsSchema,
  endUserSchema,
  erasurePreviewSchema,
  erasureRequestSchema,
  erasureSchema,
  retentionPreviewSchema,
  retentionQuerySchema,
} from "../../../shared/projects/upkeep.ts";
import { changeDataSettings, getDataSettings } from "../../projects/data-settings.ts";
import { eraseUser, previewErasure } from "../../upkeep/erasure/erase.ts";
import { upkeepJob } from "../../upkeep/jobs.ts";
import { previewRetention } from "../../upkeep/retention.ts";
import { route } from "../route.ts";
import { projectOf } from "./common.ts";

export const upkeepRoutes = [
  route(
    "GET P/settings/data",
    {
      id: "getDataSettings",
      summary: "Get how long production logs are kept, and what is masked in them",
      reply: dataSettingsSchema,
    },
    async (c) => getDataSettings(c.var.db, (await projectOf(c)).id),
  ),
  route(
    "PATCH P/settings/data",
    {
      id: "updateDataSettings",
      summary:
        "Change retention, which starts deleting at once, or masking, which applies to what comes next",
      body: dataSettingsChangeSchema,
      reply: dataSettingsSchema,
    },
    async (c, { body }) => {
      const settings = await changeDataSettings(c.var.db, (await projectOf(c)).id, body);
      if (body.retentionDays) await c.var.jobs.send(upkeepJob, undefined);
      return settings;
    },
  ),
  route(
    "GET P/retention/preview",
    {
      id: "previewRetention",
      summary: "Count what keeping logs for this many days would delete now",
      query: retentionQuerySchema,
      reply: retentionPreviewSchema,
    },
    async (c, { query }) => previewRetention(c.var.db, (await projectOf(c)).id, query.days),
  ),
  route(
    "POST P/erasures/preview",
    {
      id: "previewErasure",
      summary: "Count what erasing an end user would delete, and list the cases made from it",
      body: endUserSchema,
      reply: erasurePreviewSchema,
    },
    async (c, { body }) => previewErasure(c.var.db, (await projectOf(c)).id, body.userId),
  ),
  route(
    "POST P/erasures",
    {
      id: "createErasure",
      summary: "Erase an end user's logs and feedback for good, and list the cases made from them",
      body: erasureRequestSchema,
      reply: erasureSchema,
    },
    async (c, { body }) => eraseUser(c.var.db, (await projectOf(c)).id, body),
  ),
];
