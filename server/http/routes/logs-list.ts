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
} from "../../../shared/logs/log-list.ts";
import { listLogsWithFeedback, selectLogsWithFeedback } from "../../analysis/log-selection.ts";
import { groupLogs } from "../../logs/groups.ts";
import { countLogs } from "../../logs/list.ts";
import type { LogSelection } from "../../logs/selection.ts";
import { deleteView, savedViews, saveView } from "../../logs/views.ts";
import { whileWanted } from "../cancellable.ts";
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

function readLogs<Query extends LogQuery, Value>(
  c: Context<Env>,
  query: Query,
  read: (selection: LogSelection, query: Query) => Promise<Value>,
): Promise<Value> {
  return whileWanted(c, async (signal) =>
    read(await selectLogsWithFeedback(c.var.db, (await projectOf(c)).id, query, signal), query),
  );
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
    async (c) => c.json(await readLogs(c, c.req.valid("query"), listLogsWithFeedback), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/log-count`,
      summary: "Count logs, up to 10,000",
      request: { params, query: logQuerySchema },
      responses: replies(logCountSchema),
    }),
    async (c) => c.json(await readLogs(c, c.req.valid("query"), countLogs), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/log-groups`,
      summary: "Group logs by a field, with counts and means",
      request: { params, query: pagedQuery.extend(logGroupingSchema.shape) },
      responses: replies(pageSchema(logGroupSchema)),
    }),
    async (c) => c.json(await readLogs(c, c.req.valid("query"), groupLogs), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/log-fields`,
      summary: "List the metadata keys and score names that logs have",
      request: { params, query: logQuerySchema.pick({ source: true }) },
      responses: replies(logFieldsSchema),
    }),
    async (c) => c.json(await readLogs(c, c.req.valid("query"), async ({ fields }) => fields), 200),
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
