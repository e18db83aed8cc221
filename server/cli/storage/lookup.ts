import { UserError } from "../../../shared/errors.ts";
import { DEFAULT_PROJECT } from "../../../shared/projects/project.ts";
import { suggest } from "../../base/suggest.ts";
import type { Reader } from "../../db/types.ts";
import { allProjects, getProject, type StoredProject } from "../../projects/projects.ts";
import type { Store } from "../../projects/store.ts";
import { findRun } from "../../runs/operations.ts";
import { isRunNumber, noSuchRun } from "../../runs/runs.ts";
import type { StoredRun } from "../../runs/tables.ts";
import { NOTHING_STORED, requireDatabase } from "./database.ts";
import { type Storage, withStorage } from "./storage.ts";

/** The project that `--project` names. Without the flag it is the default one, or else the only one. */
function chosenOf(names: string[], name: string | undefined): string {
  const project = names.find((other) => other === (name ?? DEFAULT_PROJECT));
  const found = project ?? (name === undefined && names.length === 1 ? names[0] : undefined);
  if (found) return found;
  if (names.length === 0) throw new UserError(NOTHING_STORED, "not_found");
  if (name === undefined)
    throw new UserError(`Name the project with --project. There are: ${names.join(", ")}.`);
  throw new UserError(`There is no project "${name}". ${suggest(name, names, "There are")}`, "not_found");
}

export async function projectNamed(db: Reader, name: string | undefined): Promise<StoredProject> {
  const names = (await allProjects(db)).map((project) => project.name);
  return getProject(db, chosenOf(names, name));
}

async function storeNamed(storage: Storage, name: string | undefined): Promise<Store> {
  return storage.of(chosenOf(await storage.projects(name), name));
}

/** As `withStorage`, for a command that needs something to be stored already. */
export function withStored<Value>(work: (storage: Storage) => Promise<Value>): Promise<Value> {
  if (!process.env.THUMBWHEEL_URL) requireDatabase();
  return withStorage(work);
}

export function withProject<Value>(
  name: string | undefined,
  work: (store: Store) => Promise<Value>,
): Promise<Value> {
  return withStored(async (storage) => work(await storeNamed(storage, name)));
}

/** A run's id finds it in any project. Its number needs the project. */
export async function runNamed(
  storage: Storage,
  id: string,
  project: string | undefined,
): Promise<{ store: Store; run: StoredRun }> {
  const needsProject = project !== undefined || isRunNumber(id);
  const stores = needsProject
    ? [await storeNamed(storage, project)]
    : (await storage.projects()).map(storage.of);
  for (const store of stores) {
    try {
      return { store, run: await store.call(findRun, { run: id }) };
    } catch (error) {
      if (!(error instanceof UserError && error.code === "not_found")) throw error;
    }
  }
  throw noSuchRun(id);
}
