import { and, eq, sql } from "drizzle-orm";
import { appTables } from "../../apps/tables.ts";
import type { Db } from "../../db/types.ts";
import { projectTables } from "../../projects/tables.ts";

/** Gives false where a request's model is surely for the provider. `tutor@3` is left to the full look-up. */
export function appNameLookup(db: Db): (project: string, model: string) => Promise<boolean> {
  const { apps } = appTables(db);
  const { projects } = projectTables(db);
  // Prepared once, as building a query costs more than relaying a call.
  const query = db
    .select({ id: apps.id })
    .from(apps)
    .innerJoin(projects, eq(projects.id, apps.projectId))
    .where(and(eq(projects.name, sql.placeholder("project")), eq(apps.name, sql.placeholder("name"))))
    .prepare("");
  const seen = new Set<string>();
  return async (project, name) => {
    if (name.includes("@")) return true;
    const key = `${project}/${name}`;
    // A storage fault must fail no call to a provider, so then only the apps that were seen before count.
    const isApp = await query.execute({ project, name }).then(
      (rows) => rows.length > 0,
      () => seen.has(key),
    );
    if (isApp) seen.add(key);
    return isApp;
  };
}
