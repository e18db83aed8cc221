import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { apiDescriptionSchema, apiSchema } from "../../../shared/apps/api-tools.ts";
import { jsonBody, P, projectParams, replies, routes } from "../routing.ts";

export const apiToolRoutes = routes().openapi(
  createRoute({
    method: "post",
    path: `${P}/api-operations`,
    summary: "List the operations of an OpenAPI document, given whole or by its address",
    request: { params: projectParams, body: jsonBody(z.object({ schema: apiSchema.shape.schema })) },
    responses: replies(apiDescriptionSchema),
  }),
  async (c) => {
    const { loadDocument } = await import("../../tools/document.ts");
    const { describeApi } = await import("../../tools/operations.ts");
    return c.json(describeApi(await loadDocument(c.req.valid("json").schema, c.var.operator.reach)), 200);
  },
);
