import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { aboutSchema } from "../../../shared/datasets/dataset.ts";
import { storyFilterSchema, storyPageSchema } from "../../../shared/feedback/case-story.ts";
import { inboxCountsSchema, inboxItemSchema, inboxStateSchema } from "../../../shared/feedback/inbox.ts";
import {
  logIdsSchema,
  promotedSchema,
  promotionDraftSchema,
  promotionPreviewSchema,
  promotionRequestSchema,
} from "../../../shared/feedback/promotion.ts";
import { listStories } from "../../analysis/stories/stories.ts";
import { countInbox, listInbox } from "../../feedback/inbox/inbox.ts";
import { dismissLogs, reopenLogs } from "../../feedback/inbox/triage.ts";
import { previewPromotion } from "../../feedback/promotion/preview.ts";
import { promoteLogs } from "../../feedback/promotion/promote.ts";
import { jsonBody, noReply, P, projectParams as params, projectOf, replies, routes } from "../routing.ts";
import { D, datasetParams, newNameOf } from "./datasets.ts";

const logsSchema = z.object({ logIds: logIdsSchema });

export const inboxRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/inbox`,
      summary: "List the logs that have a thumbs-down or a flag: power users' first, and then the newest",
      request: { params, query: pageQuerySchema.extend({ state: inboxStateSchema.default("open") }) },
      responses: replies(pageSchema(inboxItemSchema)),
    }),
    async (c) => c.json(await listInbox(c.var.db, (await projectOf(c)).id, c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/inbox/counts`,
      summary: "Count them",
      request: { params },
      responses: replies(inboxCountsSchema),
    }),
    async (c) => c.json(await countInbox(c.var.db, (await projectOf(c)).id), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/inbox/dismissals`,
      summary: "Take logs out of the inbox until they are reported again",
      request: { params, body: jsonBody(logsSchema) },
      responses: noReply,
    }),
    async (c) => {
      await dismissLogs(c.var.db, (await projectOf(c)).id, c.req.valid("json").logIds);
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/inbox/reopenings`,
      summary: "Undo the dismissal or promotion of logs. A case that only they gave is archived",
      request: {
        params,
        body: jsonBody(
          logsSchema.extend({
            dataset: z.string().optional().describe("Leaves their promotions to other datasets be."),
            author: aboutSchema.shape.author,
          }),
        ),
      },
      responses: noReply,
    }),
    async (c) => {
      await reopenLogs(c.var.db, (await projectOf(c)).id, c.req.valid("json"));
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${D}/promotions`,
      summary: "Make cases of logs, and the dataset if need be, or attach logs to a case. Safe to repeat",
      request: { params: datasetParams, body: jsonBody(promotionRequestSchema) },
      responses: replies(promotedSchema),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      return c.json(await promoteLogs(c.var.db, id, newNameOf(c, "dataset"), c.req.valid("json")), 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${D}/promotions/preview`,
      summary:
        "Show the cases that logs would become, and what a run would send and check. It stores nothing",
      request: { params: datasetParams, body: jsonBody(promotionDraftSchema) },
      responses: replies(z.object({ items: z.array(promotionPreviewSchema) })),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      const items = await previewPromotion(c.var.db, id, newNameOf(c, "dataset"), c.req.valid("json"));
      return c.json({ items }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/stories`,
      summary: "List promoted cases, each with its logs and how it has fared since",
      request: { params, query: pageQuerySchema.extend(storyFilterSchema.shape) },
      responses: replies(storyPageSchema),
    }),
    async (c) => c.json(await listStories(c.var.db, (await projectOf(c)).id, c.req.valid("query")), 200),
  );
