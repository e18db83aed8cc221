import { z } from "zod";
import { nameSchema, pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { projectSchema } from "../../../shared/projects/project.ts";
import { projectsSeenBy } from "../../access/callers.ts";
import { listProjects, summariseProject } from "../../analysis/project-summaries.ts";
import { deleteProject, ensureProject, renameProject } from "../../projects/projects.ts";
import { route } from "../route.ts";
import { projectOf } from "./common.ts";

export const projectRoutes = [
  route(
    "GET /api/projects",
    {
      id: "listProjects",
      summary: "List the projects that the caller can see",
      query: pageQuerySchema,
      reply: pageSchema(projectSchema),
    },
    (c, { query }) => listProjects(c.var.db, query, projectsSeenBy(c.var.caller)),
  ),
  route(
    "POST /api/projects",
    {
      id: "createProject",
      summary: "Make a project, unless there is one of that name",
      body: z.object({ name: nameSchema }),
      reply: projectSchema,
    },
    async (c, { body }) => {
      const { id } = await c.var.db.tx((tx) => ensureProject(tx, body.name));
      return summariseProject(c.var.db, id);
    },
  ),
  route("GET P", { id: "getProject", summary: "Get a project", reply: projectSchema }, async (c) =>
    summariseProject(c.var.db, (await projectOf(c)).id),
  ),
  route(
    "PATCH P",
    {
      id: "updateProject",
      summary: "Rename a project",
      body: z.object({ name: nameSchema }),
      reply: projectSchema,
    },
    async (c, { body }) => {
      const project = await projectOf(c);
      await renameProject(c.var.db, project, body.name);
      return summariseProject(c.var.db, project.id);
    },
  ),
  route("DELETE P", { id: "deleteProject", summary: "Delete a project and all that it holds" }, async (c) =>
    deleteProject(c.var.db, await projectOf(c)),
  ),
];
