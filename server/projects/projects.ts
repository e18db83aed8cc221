import { eq } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import type { Db, Reader, Tx } from "../db/types.ts";
import { audit } from "./audit.ts";
import { projectTables } from "./tables.ts";

export interface StoredProject {
  id: number;
  name: string;
  createdAt: Date;
}

export async function findProject(db: Reader, name: string): Promise<StoredProject | undefined> {
  const { projects } = projectTables(db);
  const [project] = await db.select().from(projects).where(eq(projects.name, name));
  return project;
}

export function allProjects(db: Reader): Promise<StoredProject[]> {
  const { projects } = projectTables(db);
  return db.select().from(projects).orderBy(projects.name);
}

export async function getProject(db: Reader, name: string): Promise<StoredProject> {
  const project = await findProject(db, name);
  if (!project) throw new UserError(`There is no project "${name}".`, "not_found");
  return project;
}

/** The project of this name, made on first use. */
export async function ensureProject(tx: Tx, name: string): Promise<StoredProject> {
  const { projects } = projectTables(tx);
  const known = await findProject(tx, name);
  if (known) return known;
  await tx.insert(projects).values({ name, lastRunNumber: 0, createdAt: new Date() }).onConflictDoNothing();
  return getProject(tx, name);
}

export async function renameProject(db: Db, project: StoredProject, name: string): Promise<void> {
  const { projects } = projectTables(db);
  await db.tx(async (tx) => {
    await tx.lock("project names");
    const holder = await findProject(tx, name);
    if (holder && holder.id !== project.id) {
      throw new UserError(`A project named "${name}" exists already. Choose another name.`, "conflict");
    }
    await tx.update(projects).set({ name }).where(eq(projects.id, project.id));
    if (!holder) await audit(tx, project.id, "project.rename", name, { was: project.name });
  });
}

/** Deletes the project and all that it holds. */
export async function deleteProject(db: Db, project: StoredProject): Promise<void> {
  const { projects } = projectTables(db);
  await db.tx(async (tx) => {
    await audit(tx, project.id, "project.delete", project.name);
    await tx.delete(projects).where(eq(projects.id, project.id));
  });
}
