import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { createdKeySchema, keySchema, newKeySchema } from "../../../shared/access/access.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { createKey, listKeys, revokeKey } from "../../access/keys.ts";
import {
  jsonBody,
  noReply,
  P,
  pageIn,
  projectParams as params,
  projectOf,
  replies,
  routes,
} from "../routing.ts";

export const keyRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/keys`,
      summary: "List a project's keys, newest first, with those that are revoked",
      request: { params, query: pageQuerySchema },
      responses: replies(pageSchema(keySchema)),
    }),
    async (c) => c.json(pageIn(await listKeys(c.var.db, (await projectOf(c)).id), c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/keys`,
      summary: "Make a key",
      request: { params, body: jsonBody(newKeySchema) },
      responses: replies(createdKeySchema),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      return c.json(await c.var.db.tx((tx) => createKey(tx, id, c.req.valid("json"))), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${P}/keys/{key}`,
      summary: "Revoke a key, by its id",
      request: { params: params.extend({ key: z.string() }) },
      responses: noReply,
    }),
    async (c) => {
      const { id } = await projectOf(c);
      await c.var.db.tx((tx) => revokeKey(tx, id, c.req.valid("param").key));
      return c.body(null, 204);
    },
  );
