import { createRoute } from "@hono/zod-openapi";
import { gatewayStatusSchema } from "../../../shared/logs/gateway.ts";
import { backlogOf } from "../../capture/gateway/backlog.ts";
import { P, projectParams as params, replies, routes } from "../routing.ts";

export const gatewayRoutes = routes().openapi(
  createRoute({
    method: "get",
    path: `${P}/gateway`,
    summary: "Get whether this server is storing the gateway's logs, of all projects",
    request: { params },
    responses: replies(gatewayStatusSchema),
  }),
  // It asks nothing of the database, which may be what is broken.
  (c) => c.json(backlogOf(c.var.db, c.var.operator).status, 200),
);
