import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import {
  invitationSchema,
  linkSchema,
  memberSchema,
  newInvitationSchema,
  roleSchema,
} from "../../../shared/access/access.ts";
import { pageSchema, pageQuerySchema as query } from "../../../shared/api.ts";
import { isAdministrator } from "../../access/callers.ts";
import { invite, listInvitations, revokeInvitation } from "../../access/invitations.ts";
import { getMember, listMembers, setRole } from "../../access/members.ts";
import { getUser } from "../../access/users.ts";
import { originOf } from "../authorise.ts";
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

const memberParams = params.extend({ user: z.string() });

export const memberRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/members`,
      summary: "List the people who have a role in a project",
      request: { params, query },
      responses: replies(pageSchema(memberSchema)),
    }),
    async (c) =>
      c.json(pageIn(await listMembers(c.var.db, (await projectOf(c)).id), c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "put",
      path: `${P}/members/{user}`,
      summary: "Change a member's role. A server administrator can also add any account",
      request: { params: memberParams, body: jsonBody(z.object({ role: roleSchema })) },
      responses: replies(memberSchema),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      const { user: given } = c.req.valid("param");
      const member = await c.var.db.tx(async (tx) => {
        const user = await (isAdministrator(c.var.caller) ? getUser(tx, given) : getMember(tx, id, given));
        await setRole(tx, id, user, c.req.valid("json").role);
        return getMember(tx, id, user.id);
      });
      return c.json(member, 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${P}/members/{user}`,
      summary: "Take a member out of a project",
      request: { params: memberParams },
      responses: noReply,
    }),
    async (c) => {
      const { id } = await projectOf(c);
      await c.var.db.tx(async (tx) =>
        setRole(tx, id, await getMember(tx, id, c.req.valid("param").user), null),
      );
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/invitations`,
      summary: "List the invitations that are still open",
      request: { params, query },
      responses: replies(pageSchema(invitationSchema)),
    }),
    async (c) =>
      c.json(pageIn(await listInvitations(c.var.db, (await projectOf(c)).id), c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/invitations`,
      summary: "Get a link that lets one person join a project",
      request: { params, body: jsonBody(newInvitationSchema) },
      responses: replies(invitationSchema.extend(linkSchema.shape)),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      return c.json(await c.var.db.tx((tx) => invite(tx, id, c.req.valid("json"), originOf(c))), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${P}/invitations/{invitation}`,
      summary: "Withdraw an invitation",
      request: { params: params.extend({ invitation: z.string() }) },
      responses: noReply,
    }),
    async (c) => {
      const { id } = await projectOf(c);
      await c.var.db.tx((tx) => revokeInvitation(tx, id, c.req.valid("param").invitation));
      return c.body(null, 204);
    },
  );
