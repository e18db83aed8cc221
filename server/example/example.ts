import { UserError } from "../../shared/errors.ts";
import { packagePath } from "../base/paths.ts";
import type { Db, Reader } from "../db/types.ts";
import { exampleId, markAsExample } from "../projects/example.ts";
import {
  allProjects,
  deleteProject,
  ensureProject,
  findProject,
  type StoredProject,
} from "../projects/projects.ts";
import { readSuite } from "../suites/suite-file.ts";
import { tellStory } from "./story.ts";

const NAME = "maths-assistant";

async function findExample(db: Reader): Promise<StoredProject | undefined> {
  const id = await exampleId(db);
  return (await allProjects(db)).find((project) => project.id === id);
}

/** Gives the project, or nothing if one stands in its way. Nothing is ever added to a project that exists. */
async function addIfAbsent(db: Db): Promise<StoredProject | undefined> {
  const suite = await readSuite(packagePath("datasets", NAME, "suite.eval.yaml"));
  const project = await db.tx(async (tx) => {
    await tx.lock("project names");
    if ((await findExample(tx)) || (await findProject(tx, NAME))) return undefined;
    const made = await ensureProject(tx, NAME);
    await markAsExample(tx, made);
    return made;
  });
  if (!project) return undefined;
  try {
    await tellStory(db, project.id, { ...suite, project: NAME });
  } catch (error) {
    await deleteProject(db, project);
    throw error;
  }
  return project;
}

export async function addExample(db: Db): Promise<StoredProject> {
  const added = await addIfAbsent(db);
  if (added) return added;
  const example = await findExample(db);
  throw new UserError(
    example
      ? `The example is there already, as ${example.name}. To start it afresh, first run: thumbwheel example remove`
      : `A project of your own is named ${NAME}, as the example is. Rename it in the dashboard first.`,
    "conflict",
  );
}

/** A database that has had the example does not get it again, so removing it is final. */
export async function addExampleOnce(db: Db): Promise<StoredProject | undefined> {
  return (await exampleId(db)) === undefined ? addIfAbsent(db) : undefined;
}

export async function removeExample(db: Db): Promise<StoredProject | undefined> {
  const example = await findExample(db);
  if (example) await deleteProject(db, example);
  return example;
}
