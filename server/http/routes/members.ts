import { z } from "zod";
import {
  invitationSchema,
  linkSchema,
  memberSchema,
  newInvitationSchema,
  roleSchema,
} from "../../../shared/access/access.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { isAdministrator } from "../../access/callers.ts";
import { invite, listInvitations, revokeInvitation } from "../../access/invitations.ts";
import { getMember, listMembers, setRole } from "../../access/members.ts";
import { getUser } from "../../access/users.ts";
import { originOf } from "../guards/authorise.ts";
import { route } from "../route.ts";
import { pageIn, projectOf } from "./common.ts";

export const memberRoutes = [
  route(
    "GET P/members",
    {
      id: "listMembers",
      summary: "List the people who have a role in a project",
      query: pageQuerySchema,
      reply: pageSchema(memberSchema),
    },
    async (c, { query }) => pageIn(await listMembers(c.var.db, (await projectOf(c)).id), query),
  ),
  route(
    "PUT P/members/{user}",
    {
      id: "setMember",
      summary: "Change a member's role. A server administrator can also add any account",
      body: z.object({ role: roleSchema }),
      reply: memberSchema,
    },
    async (c, { params, body }) => {
      const { id } = await projectOf(c);
      const { user: given } = params;
      const member = await c.var.db.tx(async (tx) => {
        const user = await (isAdministrator(c.var.caller) ? getUser(tx, given) : getMember(tx, id, given));
        await setRole(tx, id, user, body.role);
        return getMember(tx, id, user.id);
      });
      return member;
    },
  ),
  route(
    "DELETE P/members/{user}",
    { id: "deleteMember", summary: "Take a member out of a project" },
    async (c, { params }) => {
      const { id } = await projectOf(c);
      await c.var.db.tx(async (tx) => setRole(tx, id, await getMember(tx, id, params.user), null));
    },
  ),
  route(
    "GET P/invitations",
    {
      id: "listInvitations",
      summary: "List the invitations that are still open",
      query: pageQuerySchema,
      reply: pageSchema(invitationSchema),
    },
    async (c, { query }) => pageIn(await listInvitations(c.var.db, (await projectOf(c)).id), query),
  ),
  route(
    "POST P/invitations",
    {
      id: "createInvitation",
      summary: "Get a link that lets one person join a project",
      body: newInvitationSchema,
      reply: invitationSchema.extend(linkSchema.shape),
    },
    async (c, { body }) => {
      const { id } = await projectOf(c);
      return c.var.db.tx((tx) => invite(tx, id, body, originOf(c)));
    },
  ),
  route(
    "DELETE P/invitations/{invitation}",
    { id: "deleteInvitation", summary: "Withdraw an invitation" },
    async (c, { params }) => {
      const { id } = await projectOf(c);
      await c.var.db.tx((tx) => revokeInvitation(tx, id, params.invitation));
    },
  ),
];
