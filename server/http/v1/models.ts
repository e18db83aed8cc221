import { z } from "zod";
import { findVersion } from "../../apps/references.ts";
import { findProject, getProject } from "../../projects/projects.ts";
import { type ServedName, servedNames } from "../../serving/served-apps.ts";
import { route } from "../route.ts";
import { projectHeaderSchema as headers, projectNameOf } from "./headers.ts";
import { modelSchema } from "./schemas.ts";

function modelOf({ name, version, createdAt }: ServedName): z.infer<typeof modelSchema> {
  const created = Math.floor(createdAt.getTime() / 1000);
  return { id: name, object: "model", created, owned_by: "thumbwheel", version };
}

export const modelRoutes = [
  route(
    "GET /v1/models",
    {
      id: "listModels",
      summary: "List the apps that can be a chat's `model`",
      headers,
      isUnchecked: true,
      reply: z.object({ object: z.literal("list"), data: z.array(modelSchema) }),
    },
    async (c) => {
      const project = await findProject(c.var.db, projectNameOf(c));
      const names = project ? await servedNames(c.var.db, project.id) : [];
      return { object: "list" as const, data: names.map(modelOf) };
    },
  ),
  route(
    "GET /v1/models/{name}",
    {
      id: "getModel",
      summary: "Get the version that a `model` stands for",
      headers,
      isUnchecked: true,
      reply: modelSchema,
    },
    async (c) => {
      const name = c.req.param("name") ?? "";
      const project = await getProject(c.var.db, projectNameOf(c));
      const { number, createdAt } = await findVersion(c.var.db, project.id, name);
      return modelOf({ name, version: number, createdAt });
    },
  ),
];
