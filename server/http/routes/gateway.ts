import { gatewayStatusSchema } from "../../../shared/logs/gateway.ts";
import { backlogOf } from "../../capture/gateway/backlog.ts";
import { route } from "../route.ts";

export const gatewayRoutes = [
  route(
    "GET P/gateway",
    {
      id: "getGatewayStatus",
      summary: "Get whether this server is storing the gateway's logs, of all projects",
      reply: gatewayStatusSchema,
    },
    (c) => backlogOf(c.var.db, c.var.operator).status,
  ),
];
