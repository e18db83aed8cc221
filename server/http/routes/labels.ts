import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { labelHistorySchema, labelSchema } from "../../../shared/apps/label.ts";
import {
  labelMovesOf,
  listLabels,
  removeLabel,
  rollBackLabel,
  rollbackTarget,
  setLabel,
  shownLabel,
} from "../../apps/labels.ts";
import { cursorKey } from "../../db/queries.ts";
import { jsonBody, noReply, P, projectOf, projectParams, replies, routes } from "../routing.ts";

const path = `${P}/apps/{app}/labels/{label}` as const;
const params = projectParams.extend({ app: z.string(), label: z.string() });
const rollbackSchema = z.object({
  from: z
    .number()
    .int()
    .optional()
    .describe("Refuses unless the label points here, which makes a retry safe."),
});

export const labelRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/labels`,
      summary: "List labels, and the versions that they point at",
      request: { params: projectParams, query: pageQuerySchema },
      responses: replies(pageSchema(labelSchema)),
    }),
    async (c) => {
      const { limit, cursor } = c.req.valid("query");
      const [start = 0] = cursorKey(cursor);
      const labels = await listLabels(c.var.db, (await projectOf(c)).id);
      const end = start + limit;
      const items = labels.slice(start, end).map(shownLabel);
      return c.json({ items, nextCursor: end < labels.length ? String(end) : null }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "put",
      path,
      summary: "Point a label at a version of an app",
      request: { params, body: jsonBody(z.object({ version: z.number().int().min(1) })) },
      responses: replies(labelSchema),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      const move = { ...c.req.valid("param"), ...c.req.valid("json") };
      return c.json(await c.var.db.tx((tx) => setLabel(tx, id, move)), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${path}/history`,
      summary: "List a label's moves, and say where a rollback would take it",
      request: { params, query: pageQuerySchema },
      responses: replies(labelHistorySchema),
    }),
    async (c) => {
      const { app, label } = c.req.valid("param");
      const { limit, cursor } = c.req.valid("query");
      const moves = await labelMovesOf(c.var.db, (await projectOf(c)).id, app, label);
      // Counted from the oldest, so that a move between two pages shifts nothing.
      const [end = moves.length] = cursorKey(cursor);
      const start = Math.max(0, end - limit);
      const items = moves.slice(start, end).reverse();
      return c.json(
        { items, nextCursor: start > 0 ? String(start) : null, rollbackTo: rollbackTarget(moves) },
        200,
      );
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${path}/rollback`,
      summary: "Point a label at the version that it had before",
      request: { params, body: { ...jsonBody(rollbackSchema), required: false } },
      responses: replies(labelSchema),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      const move = { ...c.req.valid("param"), ...c.req.valid("json") };
      return c.json(shownLabel(await c.var.db.tx((tx) => rollBackLabel(tx, id, move))), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path,
      summary: "Remove a label",
      request: { params },
      responses: noReply,
    }),
    async (c) => {
      const { id } = await projectOf(c);
      const { app, label } = c.req.valid("param");
      await c.var.db.tx((tx) => removeLabel(tx, id, app, label));
      return c.body(null, 204);
    },
  );
