import { createdKeySchema, keySchema, newKeySchema } from "../../../shared/access/access.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { createKey, listKeys, revokeKey } from "../../access/keys.ts";
import { route } from "../route.ts";
import { pageIn, projectOf } from "./common.ts";

export const keyRoutes = [
  route(
    "GET P/keys",
    {
      id: "listKeys",
      summary: "List a project's keys, newest first, with those that are revoked",
      query: pageQuerySchema,
      reply: pageSchema(keySchema),
    },
    async (c, { query }) => pageIn(await listKeys(c.var.db, (await projectOf(c)).id), query),
  ),
  route(
    "POST P/keys",
    { id: "createKey", summary: "Make a key", body: newKeySchema, reply: createdKeySchema },
    async (c, { body }) => {
      const { id } = await projectOf(c);
      return c.var.db.tx((tx) => createKey(tx, id, body));
    },
  ),
  route(
    "DELETE P/keys/{key}",
    { id: "revokeKey", summary: "Revoke a key, by its id" },
    async (c, { params }) => {
      const { id } = await projectOf(c);
      await c.var.db.tx((tx) => revokeKey(tx, id, params.key));
    },
  ),
];
