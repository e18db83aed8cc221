import { createRoute } from "@hono/zod-openapi";
import { auditEventSchema } from "../../../shared/access/access.ts";
import { pageSchema, pageQuerySchema as query } from "../../../shared/api.ts";
import { listAuditEvents } from "../../projects/audit.ts";
import { P, projectParams as params, projectOf, replies, routes } from "../routing.ts";

const responses = replies(pageSchema(auditEventSchema));

export const auditRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/audit`,
      summary: "List a project's releases, deletions and changes of access, newest first",
      request: { params, query },
      responses,
    }),
    async (c) => c.json(await listAuditEvents(c.var.db, (await projectOf(c)).id, c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/api/audit",
      summary: "List the same for the whole server, with accounts and deleted projects",
      request: { query },
      responses,
    }),
    async (c) => c.json(await listAuditEvents(c.var.db, undefined, c.req.valid("query")), 200),
  );
