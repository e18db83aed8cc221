import { gatewayStatusSchema } from "../../../shared/logs/gateway.ts";
import { route } from "../route.ts";

export const gatewayRoutes = [
  route(
    "GET P/gateway",
    {
      id: "getGatewayStatus",
      summary: "Get whether this server is storing the gateway's logs, of all projects",
      reply: gatewayStatusSchema,
    },
    // It asks nothing of the database, which may be what is broken.
    (c) => c.var.gateway.backlog.status,
  ),
];
