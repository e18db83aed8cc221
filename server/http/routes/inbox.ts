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
import { route } from "../route.ts";
import { newNameOf, projectOf, projectOfLogs } from "./common.ts";

const logsSchema = z.object({ logIds: logIdsSchema });

export const inboxRoutes = [
  route(
    "GET P/inbox",
    {
      id: "listInboxItems",
      summary: "List the logs that have a thumbs-down or a flag: power users' first, and then the newest",
      query: pageQuerySchema.extend({ state: inboxStateSchema.default("open") }),
      reply: pageSchema(inboxItemSchema),
    },
    async (c, { query }) => listInbox(c.var.db, (await projectOf(c)).id, query),
  ),
  route(
    "GET P/inbox/counts",
    {
      id: "getInboxCounts",
      summary: "Count the logs in the inbox, by their state",
      reply: inboxCountsSchema,
    },
    async (c) => countInbox(c.var.db, (await projectOf(c)).id),
  ),
  route(
    "POST P/inbox/dismiss",
    {
      id: "dismissLogs",
      summary: "Take logs out of the inbox until they are reported again",
      body: logsSchema,
    },
    async (c, { body }) => dismissLogs(c.var.db, (await projectOf(c)).id, body.logIds),
  ),
  route(
    "POST P/inbox/reopen",
    {
      id: "reopenLogs",
      summary: "Undo the dismissal or promotion of logs. A case that only they gave is archived",
      body: logsSchema.extend({
        dataset: z.string().optional().describe("Leaves their promotions to other datasets be."),
        author: aboutSchema.shape.author,
      }),
    },
    async (c, { body }) => reopenLogs(c.var.db, (await projectOf(c)).id, body),
  ),
  route(
    "POST P/datasets/{dataset}/promotions",
    {
      id: "createPromotion",
      summary: "Make cases of logs, and the dataset if need be, or attach logs to a case. Safe to repeat",
      body: promotionRequestSchema,
      reply: promotedSchema,
    },
    async (c, { body }) => {
      const { id } = await projectOfLogs(c, body.logIds);
      return promoteLogs(c.var.db, id, newNameOf(c, "dataset"), body);
    },
  ),
  route(
    "POST P/datasets/{dataset}/promotions/preview",
    {
      id: "previewPromotion",
      summary:
        "Show the cases that logs would become, and what a run would send and check. It stores nothing",
      body: promotionDraftSchema,
      reply: z.object({ cases: z.array(promotionPreviewSchema) }),
    },
    async (c, { body }) => {
      const { id } = await projectOf(c);
      return { cases: await previewPromotion(c.var.db, id, newNameOf(c, "dataset"), body) };
    },
  ),
  route(
    "GET P/stories",
    {
      id: "listStories",
      summary: "List promoted cases, each with its logs and how it has fared since",
      query: pageQuerySchema.extend(storyFilterSchema.shape),
      reply: storyPageSchema,
    },
    async (c, { query }) => listStories(c.var.db, (await projectOf(c)).id, query),
  ),
];
