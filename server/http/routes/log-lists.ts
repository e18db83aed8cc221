import type { Context } from "hono";
import { z } from "zod";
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
import { listLogsWithFeedback, selectLogsWithFeedback } from "../../analysis/logs/selection.ts";
import { groupLogs } from "../../logs/lists/groups.ts";
import { countLogs } from "../../logs/lists/list.ts";
import type { LogSelection } from "../../logs/lists/selection.ts";
import { deleteView, savedViews, saveView } from "../../logs/lists/views.ts";
import { whileWanted } from "../cancellable.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { pageIn, projectOf } from "./common.ts";

const pagedQuery = logQuerySchema.extend(pageQuerySchema.shape);
const viewParams = z.object({ view: nameSchema });

function readLogs<Query extends LogQuery, Value>(
  c: Context<Env>,
  query: Query,
  read: (selection: LogSelection, query: Query) => Promise<Value>,
): Promise<Value> {
  return whileWanted(c, async (signal) =>
    read(await selectLogsWithFeedback(c.var.db, (await projectOf(c)).id, query, signal), query),
  );
}

export const logListRoutes = [
  route(
    "GET P/logs",
    {
      id: "listLogs",
      summary: "List previews of logs, newest first",
      query: pagedQuery.extend({ sort: logSortSchema }),
      reply: pageSchema(logPreviewSchema),
    },
    (c, { query }) => readLogs(c, query, listLogsWithFeedback),
  ),
  route(
    "GET P/log-count",
    { id: "getLogCounts", summary: "Count logs, up to 10,000", query: logQuerySchema, reply: logCountSchema },
    (c, { query }) => readLogs(c, query, countLogs),
  ),
  route(
    "GET P/log-groups",
    {
      id: "listLogGroups",
      summary: "Group logs by a field, with counts and means",
      query: pagedQuery.extend(logGroupingSchema.shape),
      reply: pageSchema(logGroupSchema),
    },
    (c, { query }) => readLogs(c, query, groupLogs),
  ),
  route(
    "GET P/log-fields",
    {
      id: "getLogFields",
      summary: "List the metadata keys and score names that logs have",
      query: logQuerySchema.pick({ source: true }),
      reply: logFieldsSchema,
    },
    (c, { query }) => readLogs(c, query, async ({ fields }) => fields),
  ),
  route(
    "GET P/log-views",
    {
      id: "listLogViews",
      summary: "List the saved views of the Logs tab",
      query: pageQuerySchema,
      reply: pageSchema(savedViewSchema),
    },
    async (c, { query }) => pageIn(await savedViews(c.var.db, (await projectOf(c)).id), query),
  ),
  route(
    "PUT P/log-views/{view}",
    {
      id: "setLogView",
      summary: "Save a view under this name, in place of any that has it",
      params: viewParams,
      body: logViewSchema,
    },
    async (c, { params, body }) => {
      const saved = { name: params.view, view: body };
      await saveView(c.var.db, (await projectOf(c)).id, saved);
    },
  ),
  route(
    "DELETE P/log-views/{view}",
    { id: "deleteLogView", summary: "Delete a saved view", params: viewParams },
    async (c, { params }) => deleteView(c.var.db, (await projectOf(c)).id, params.view),
  ),
];
