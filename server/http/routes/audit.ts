import { auditEventSchema } from "../../../shared/access/access.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { listAuditEvents } from "../../projects/audit.ts";
import { route } from "../route.ts";
import { projectOf } from "./common.ts";

const reply = pageSchema(auditEventSchema);

export const auditRoutes = [
  route(
    "GET P/audit-events",
    {
      id: "listAuditEvents",
      summary: "List a project's releases, deletions and changes of access, newest first",
      query: pageQuerySchema,
      reply,
    },
    async (c, { query }) => listAuditEvents(c.var.db, (await projectOf(c)).id, query),
  ),
  route(
    "GET /api/audit-events",
    {
      id: "listServerAuditEvents",
      summary: "List the whole server's events, with those of accounts and deleted projects",
      query: pageQuerySchema,
      reply,
    },
    (c, { query }) => listAuditEvents(c.var.db, undefined, query),
  ),
];
