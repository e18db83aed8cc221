import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { nameSchema, pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { projectSchema } from "../../../shared/projects/project.ts";
import { projectsSeenBy } from "../../access/callers.ts";
import { listProjects, summariseProject } from "../../analysis/project-summaries.ts";
import { deleteProject, ensureProject, renameProject } from "../../projects/projects.ts";
import { jsonBody, noReply, P, projectParams as params, projectOf, replies, routes } from "../routing.ts";

export const projectRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: "/api/projects",
      summary: "List the projects that the caller can see",
      request: { query: pageQuerySchema },
      responses: replies(pageSchema(projectSchema)),
    }),
    async (c) =>
      c.json(await listProjects(c.var.db, c.req.valid("query"), projectsSeenBy(c.var.caller)), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/api/projects",
      summary: "Make a project, unless there is one of that name",
      request: { body: jsonBody(z.object({ name: nameSchema })) },
      responses: replies(projectSchema),
    }),
    async (c) => {
      const { id } = await c.var.db.tx((tx) => ensureProject(tx, c.req.valid("json").name));
      return c.json(await summariseProject(c.var.db, id), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: P,
      summary: "Get a project",
      request: { params },
      responses: replies(projectSchema),
    }),
    async (c) => c.json(await summariseProject(c.var.db, (await projectOf(c)).id), 200),
  )
  .openapi(
    createRoute({
      method: "patch",
      path: P,
      summary: "Rename a project",
      request: { params, body: jsonBody(z.object({ name: nameSchema })) },
      responses: replies(projectSchema),
    }),
    async (c) => {
      const project = await projectOf(c);
      await renameProject(c.var.db, project, c.req.valid("json").name);
      return c.json(await summariseProject(c.var.db, project.id), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: P,
      summary: "Delete a project and all that it holds",
      request: { params },
      responses: noReply,
    }),
    async (c) => {
      await deleteProject(c.var.db, await projectOf(c));
      return c.body(null, 204);
    },
  );
