import { newKeySchema } from "../../../shared/access/access.ts";
import type { Scope } from "../../../shared/access/roles.ts";
import { nameSchema } from "../../../shared/api.ts";
import { DEFAULT_PROJECT } from "../../../shared/projects/project.ts";
import { createKey, listKeys, revokeKey } from "../../access/keys.ts";
import { ensureProject } from "../../projects/projects.ts";
import { checked } from "../common/checked.ts";
import { ink, note, print, printJson, say, table } from "../common/terminal.ts";
import { withDatabase } from "../storage/database.ts";
import { projectNamed } from "../storage/lookup.ts";
import { tellingOfNewProject } from "./new-project.ts";

export interface KeyFlags {
  project?: string;
  scope?: Scope;
  name?: string;
  json?: boolean;
}

export async function create({ project = DEFAULT_PROJECT, scope, name, json }: KeyFlags): Promise<void> {
  const projectName = checked("--project", nameSchema, project);
  const given = checked("--name", newKeySchema, { scope, name });
  const key = await withDatabase((db) =>
    tellingOfNewProject(db, () =>
      db.tx(async (tx) => createKey(tx, (await ensureProject(tx, projectName)).id, given)),
    ),
  );
  if (json) return printJson(key);
  print(key.key);
  say(
    note.dim(`This ${key.scope} key of the project ${projectName} is shown only now. Its id is ${key.id}.`),
  );
}

export function list({ project, json }: KeyFlags): Promise<void> {
  return withDatabase(async (db) => {
    const keys = await listKeys(db, (await projectNamed(db, project)).id);
    if (json) return printJson({ items: keys });
    if (keys.length === 0) return say("There are no keys. To add one: thumbwheel keys create --scope ingest");
    const rows = keys.map(({ id, name, scope, createdAt, revokedAt }) => [
      ...[id, name, scope],
      ...[createdAt.slice(0, 10), revokedAt?.slice(0, 10) ?? ""],
    ]);
    print(table([["Id", "Name", "Scope", "Made", "Revoked"].map(ink.dim), ...rows], 5));
  });
}

export function revoke(id: string, { project, json }: KeyFlags): Promise<void> {
  return withDatabase(async (db) => {
    const projectId = project === undefined ? undefined : (await projectNamed(db, project)).id;
    const key = await db.tx((tx) => revokeKey(tx, projectId, id));
    if (json) return printJson(key);
    print(`The key ${key.id} (${key.name}) no longer works.`);
  });
}
