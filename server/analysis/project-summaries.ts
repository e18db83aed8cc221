import { and, count, eq, gt, inArray, max, type SQL } from "drizzle-orm";
import type { Page, PageQuery } from "../../shared/api.ts";
import type { Project } from "../../shared/projects/project.ts";
import { cursorKey, pageOf } from "../db/queries.ts";
import { only, type Reader } from "../db/types.ts";
import { exampleId } from "../projects/example.ts";
import { projectTables } from "../projects/tables.ts";
import { runTables } from "../runs/tables.ts";

async function summariesWhere(
  db: Reader,
  condition: SQL | undefined,
  limit: number,
): Promise<{ id: number; project: Project }[]> {
  const { projects } = projectTables(db);
  const { runs } = runTables(db);
  const rows = await db
    .select({
      id: projects.id,
      name: projects.name,
      createdAt: projects.createdAt,
      runs: count(runs.id),
      lastRunAt: max(runs.createdAt),
    })
    .from(projects)
    .leftJoin(runs, eq(runs.projectId, projects.id))
    .where(condition)
    .groupBy(projects.id)
    .orderBy(projects.id)
    .limit(limit);
  const example = await exampleId(db);
  return rows.map(({ id, createdAt, lastRunAt, ...rest }) => ({
    id,
    project: {
      ...rest,
      example: id === example,
      createdAt: createdAt.toISOString(),
      lastRunAt: lastRunAt?.toISOString() ?? null,
    },
  }));
}

export async function summariseProject(db: Reader, id: number): Promise<Project> {
  return only(await summariesWhere(db, eq(projectTables(db).projects.id, id), 1)).project;
}

/** With `names`, only those. */
export async function listProjects(
  db: Reader,
  { limit, cursor }: PageQuery,
  names?: string[],
): Promise<Page<Project>> {
  const [after = 0] = cursorKey(cursor);
  const { projects } = projectTables(db);
  const rows = await summariesWhere(
    db,
    and(gt(projects.id, after), names && inArray(projects.name, names)),
    limit + 1,
  );
  const { items, nextCursor } = pageOf(rows, limit, ({ id }) => [id]);
  return { items: items.map(({ project }) => project), nextCursor };
}
