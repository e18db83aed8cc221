import { z } from "zod";
import { linkSchema, listedUserSchema, userSchema } from "../../../shared/access/access.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { passwordLink } from "../../access/invitations.ts";
import { getUser, listUsers, refuseLastAdmin, removeUser, setAdmin, shownUser } from "../../access/users.ts";
import { originOf } from "../authorise.ts";
import { route } from "../route.ts";
import { pageIn } from "./common.ts";

export const userRoutes = [
  route(
    "GET /api/users",
    {
      id: "listUsers",
      summary: "List the server's accounts, with their roles",
      query: pageQuerySchema,
      reply: pageSchema(listedUserSchema),
    },
    async (c, { query }) => pageIn(await listUsers(c.var.db), query),
  ),
  route(
    "PATCH /api/users/{user}",
    {
      id: "updateUser",
      summary: "Make an account a server administrator, or no longer one",
      body: z.object({ admin: z.boolean() }),
      reply: userSchema,
    },
    async (c, { params, body }) => {
      const { admin } = body;
      const changed = await c.var.db.tx(async (tx) => {
        const user = await getUser(tx, params.user);
        if (!admin) await refuseLastAdmin(tx, user);
        return setAdmin(tx, user, admin);
      });
      return shownUser(changed);
    },
  ),
  route(
    "DELETE /api/users/{user}",
    { id: "deleteUser", summary: "Remove an account. Its reviews stay" },
    async (c, { params }) => {
      await c.var.db.tx(async (tx) => {
        const user = await getUser(tx, params.user);
        await refuseLastAdmin(tx, user);
        await removeUser(tx, user);
      });
    },
  ),
  route(
    "POST /api/users/{user}/reset-password",
    {
      id: "resetPassword",
      summary: "End an account's password and sessions, and get a link that sets a new password",
      reply: linkSchema,
    },
    async (c, { params }) => {
      const user = await getUser(c.var.db, params.user);
      return c.var.db.tx((tx) => passwordLink(tx, user, originOf(c)));
    },
  ),
];
