import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { linkSchema, listedUserSchema, userSchema } from "../../../shared/access/access.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { passwordLink } from "../../access/invitations.ts";
import { getUser, listUsers, refuseLastAdmin, removeUser, setAdmin, shownUser } from "../../access/users.ts";
import { originOf } from "../authorise.ts";
import { jsonBody, noReply, pageIn, replies, routes } from "../routing.ts";

const path = "/api/users/{user}";
const params = z.object({ user: z.string() });

export const userRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: "/api/users",
      summary: "List the server's accounts, with their roles",
      request: { query: pageQuerySchema },
      responses: replies(pageSchema(listedUserSchema)),
    }),
    async (c) => c.json(pageIn(await listUsers(c.var.db), c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "patch",
      path,
      summary: "Make an account a server administrator, or no longer one",
      request: { params, body: jsonBody(z.object({ admin: z.boolean() })) },
      responses: replies(userSchema),
    }),
    async (c) => {
      const { admin } = c.req.valid("json");
      const changed = await c.var.db.tx(async (tx) => {
        const user = await getUser(tx, c.req.valid("param").user);
        if (!admin) await refuseLastAdmin(tx, user);
        return setAdmin(tx, user, admin);
      });
      return c.json(shownUser(changed), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path,
      summary: "Remove an account. Its reviews stay",
      request: { params },
      responses: noReply,
    }),
    async (c) => {
      await c.var.db.tx(async (tx) => {
        const user = await getUser(tx, c.req.valid("param").user);
        await refuseLastAdmin(tx, user);
        await removeUser(tx, user);
      });
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${path}/password-link`,
      summary: "End an account's password and sessions, and get a link that sets a new password",
      request: { params },
      responses: replies(linkSchema),
    }),
    async (c) => {
      const user = await getUser(c.var.db, c.req.valid("param").user);
      return c.json(await c.var.db.tx((tx) => passwordLink(tx, user, originOf(c))), 200);
    },
  );
