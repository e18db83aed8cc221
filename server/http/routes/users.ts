import { z } from "zod";
import { linkSchema, listedUserSchema, personNameSchema, userSchema } from "../../../shared/access/access.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { reviewerSchema } from "../../../shared/review/review.ts";
import { passwordLink } from "../../access/invitations.ts";
import { renameReviewer, renameUser } from "../../access/rename.ts";
import { getUser, listUsers, refuseLastAdmin, removeUser, setAdmin, shownUser } from "../../access/users.ts";
import { originOf } from "../guards/authorise.ts";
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
      summary: "Rename an account, with its reviews, or change whether it is a server administrator",
      body: z.strictObject({ name: personNameSchema, admin: z.boolean() }).partial(),
      reply: userSchema,
    },
    async (c, { params, body }) => {
      const { name, admin } = body;
      const changed = await c.var.db.tx(async (tx) => {
        const user = await getUser(tx, params.user);
        if (admin === false) await refuseLastAdmin(tx, user);
        return setAdmin(tx, await renameUser(tx, user, name ?? user.name), admin ?? user.admin);
      });
      return shownUser(changed);
    },
  ),
  route(
    "POST /api/reviewers/rename",
    {
      id: "renameReviewer",
      summary: "Give another name to the reviews and blind choices of someone who has no account",
      body: z.strictObject({ from: reviewerSchema.unwrap(), to: reviewerSchema.unwrap() }),
    },
    (c, { body }) => c.var.db.tx((tx) => renameReviewer(tx, body.from, body.to)),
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
