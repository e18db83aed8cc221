import { UserError } from "../../shared/errors.ts";
import { DEFAULT_PROJECT } from "../../shared/project.ts";
import { suggest } from "../base/suggest.ts";
import type { Reader } from "../db/types.ts";
import { allProjects, type StoredProject } from "../projects/projects.ts";
import { getRun } from "../runs/runs.ts";
import type { StoredRun } from "../runs/tables.ts";

/** The project that `--project` names. Without the flag it is the default one, or else the only one. */
export async function projectNamed(db: Reader, name: string | undefined): Promise<StoredProject> {
  const projects = await allProjects(db);
  const project = projects.find((other) => other.name === (name ?? DEFAULT_PROJECT));
  const found = project ?? (name === undefined && projects.length === 1 ? projects[0] : undefined);
  if (found) return found;
  const names = projects.map((other) => other.name);
  if (names.length === 0) {
    throw new UserError(
      "The database is empty. Run this where the suite was run, or set THUMBWHEEL_DB.",
      "not_found",
    );
  }
  if (name === undefined)
    throw new UserError(`Name the project with --project. There are: ${names.join(", ")}.`);
  throw new UserError(`There is no project "${name}". ${suggest(name, names, "There are")}`, "not_found");
}

/** A run's id finds it in any project. Its number needs the project. */
export async function runNamed(db: Reader, id: string, project: string | undefined): Promise<StoredRun> {
  const needsProject = project !== undefined || /^\d{1,9}$/.test(id);
  return getRun(db, needsProject ? (await projectNamed(db, project)).id : undefined, id);
}
