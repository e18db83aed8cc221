import { z } from "zod";
import { apiDescriptionSchema, apiSchema } from "../../../shared/apps/api-tools.ts";
import { route } from "../route.ts";

export const apiToolRoutes = [
  route(
    "POST P/api-operations",
    {
      id: "readApiOperations",
      summary: "List the operations of an OpenAPI document, given whole or by its address",
      body: z.object({ schema: apiSchema.shape.schema }),
      reply: apiDescriptionSchema,
    },
    async (c, { body }) => {
      const { loadDocument } = await import("../../tools/document.ts");
      const { describeApi } = await import("../../tools/operations.ts");
      return describeApi(await loadDocument(body.schema, c.var.operator.reach));
    },
  ),
];
