import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { nameSchema, pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import {
  type LogQuery,
  logCountSchema,
  logFieldsSchema,
  logGroupingSchema,
  logGroupSchema,
  logPreviewSchema,
  logQuerySchema,
  logSortSchema,
  logViewSchema,
  savedViewSchema,
} from "../../../shared/log-list.ts";
import { listLogsWithFeedback, selectLogsWithFeedback } from "../../analysis/log-selection.ts";
import { logFieldsOf } from "../../logs/fields.ts";
import { groupLogs } from "../../logs/groups.ts";
import { countLogs } from "../../logs/list.ts";
import type { LogSelection } from "../../logs/selection.ts";
import { deleteView, savedViews, saveView } from "../../logs/views.ts";
import {
  type Env,
  jsonBody,
  noReply,
  P,
  projectParams as params,
  projectOf,
  replies,
  routes,
} from "../routing.ts";

const pagedQuery = logQuerySchema.extend(pageQuerySchema.shape);
const viewParams = params.extend({ view: nameSchema });

async function selectionOf(c: Context<Env>, query: LogQuery): Promise<LogSelection> {
  return selectLogsWithFeedback(c.var.db, (await projectOf(c)).id, query);
}

export const logListRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/logs`,
      summary: "List previews of logs, newest first",
      request: { params, query: pagedQuery.extend({ sort: logSortSchema }) },
      responses: replies(pageSchema(logPreviewSchema)),
    }),
    async (c) => {
      const query = c.req.valid("query");
      return c.json(await listLogsWithFeedback(await selectionOf(c, query), query), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/log-count`,
      summary: "Count logs, up to 10,000",
      request: { params, query: logQuerySchema },
      responses: replies(logCountSchema),
    }),
    async (c) => c.json(await countLogs(await selectionOf(c, c.req.valid("query"))), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/log-groups`,
      summary: "Group logs by a field, with counts and means",
      request: { params, query: pagedQuery.extend(logGroupingSchema.shape) },
      responses: replies(pageSchema(logGroupSchema)),
    }),
    async (c) => {
      const query = c.req.valid("query");
      return c.json(await groupLogs(await selectionOf(c, query), query), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/log-fields`,
      summary: "List the metadata keys and score names that logs have",
      request: { params, query: logQuerySchema.pick({ source: true }) },
      responses: replies(logFieldsSchema),
    }),
    async (c) => {
      const { source = "production" } = c.req.valid("query");
      return c.json(await logFieldsOf(c.var.db, (await projectOf(c)).id, source), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/log-views`,
      summary: "List the saved views of the Logs tab",
      request: { params },
      responses: replies(pageSchema(savedViewSchema)),
    }),
    async (c) =>
      c.json({ items: await savedViews(c.var.db, (await projectOf(c)).id), nextCursor: null }, 200),
  )
  .openapi(
    createRoute({
      method: "put",
      path: `${P}/log-views/{view}`,
      summary: "Save a view under this name, in place of any that has it",
      request: { params: viewParams, body: jsonBody(logViewSchema) },
      responses: noReply,
    }),
    async (c) => {
      const saved = { name: c.req.valid("param").view, view: c.req.valid("json") };
      await saveView(c.var.db, (await projectOf(c)).id, saved);
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${P}/log-views/{view}`,
      summary: "Delete a saved view",
      request: { params: viewParams },
      responses: noReply,
    }),
    async (c) => {
      await deleteView(c.var.db, (await projectOf(c)).id, c.req.valid("param").view);
      return c.body(null, 204);
    },
  );
