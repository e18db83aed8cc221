import { allProjects } from "../../projects/projects.ts";
import { databaseStore, type Store } from "../../projects/store.ts";
import { withDatabase } from "./database.ts";

/** Where a command keeps things: the server at THUMBWHEEL_URL, or else the database. */
export interface Storage {
  /** The names of those that can be read. It may refuse `wanted`, with the reason. */
  projects(wanted?: string): Promise<string[]>;
  of(project: string): Store;
}

export async function withStorage<Value>(work: (storage: Storage) => Promise<Value>): Promise<Value> {
  const { THUMBWHEEL_URL: url, THUMBWHEEL_API_KEY: key } = process.env;
  if (url) return work((await import("./server.ts")).serverStorage(url, key));
  return withDatabase((db) =>
    work({
      projects: async () => (await allProjects(db)).map(({ name }) => name),
      of: (project) => databaseStore(db, project),
    }),
  );
}
