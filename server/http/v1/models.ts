import { type Context, Hono } from "hono";
import { findVersion } from "../../apps/references.ts";
import { findProject, getProject } from "../../projects/projects.ts";
import { type ServedName, servedNames } from "../../serving/served-apps.ts";
import type { Env } from "../routing.ts";
import { projectNameOf } from "./project.ts";

function modelOf({ name, version, createdAt }: ServedName) {
  const created = Math.floor(createdAt.getTime() / 1000);
  return { id: name, object: "model", created, owned_by: "thumbwheel", version };
}

async function listModels(c: Context<Env>): Promise<Response> {
  const project = await findProject(c.var.db, projectNameOf(c));
  const names = project ? await servedNames(c.var.db, project.id) : [];
  return c.json({ object: "list", data: names.map(modelOf) });
}

export const modelRoutes = new Hono<Env>()
  .get("/v1/models", listModels)
  .get("/v1/models/:name", async (c) => {
    const name = c.req.param("name");
    const project = await getProject(c.var.db, projectNameOf(c));
    const { number, createdAt } = await findVersion(c.var.db, project.id, name);
    return c.json(modelOf({ name, version: number, createdAt }));
  });
