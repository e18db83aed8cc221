import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { promptSchema } from "../../../shared/apps/prompt.ts";
import { findVersion } from "../../apps/references.ts";
import { promptOf } from "../../serving/prompts.ts";
import { P, projectOf, projectParams, replies, routes } from "../routing.ts";

export const promptRoutes = routes().openapi(
  createRoute({
    method: "get",
    path: `${P}/prompts/{name}`,
    summary: "Get the prompt and settings of a version, for code that calls the model itself",
    request: {
      params: projectParams.extend({ name: z.string().describe("tutor, tutor@3 or tutor@production") }),
    },
    responses: replies(promptSchema),
  }),
  async (c) => {
    const version = await findVersion(c.var.db, (await projectOf(c)).id, c.req.valid("param").name);
    return c.json(promptOf(version), 200);
  },
);
