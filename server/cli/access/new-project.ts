import { suggest } from "../../base/suggest.ts";
import type { Db } from "../../db/types.ts";
import { allProjects } from "../../projects/projects.ts";
import { say } from "../common/terminal.ts";
import { nameOf } from "../storage/database.ts";

/** Does work that may make a project, and says if it did: a slip in the name or the folder makes one too. */
export async function tellingOfNewProject<Value>(db: Db, work: () => Promise<Value>): Promise<Value> {
  const names = async () => (await allProjects(db)).map(({ name }) => name);
  const before = await names();
  const value = await work();
  for (const name of (await names()).filter((other) => !before.includes(other)))
    say(`The project "${name}" is new in ${nameOf(db)}. ${suggest(name, before, "The others are")}`.trim());
  return value;
}
