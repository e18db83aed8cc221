import { and, desc, eq, sql } from "drizzle-orm";
import type { CreatedKey, Key, NewKey } from "../../shared/access/access.ts";
import type { Scope } from "../../shared/access/roles.ts";
import { UserError } from "../../shared/errors.ts";
import { newShortId } from "../base/identity.ts";
import { type Db, only, type Reader, type Tx } from "../db/types.ts";
import { currentActor } from "../projects/actor.ts";
import { audit } from "../projects/audit.ts";
import { projectTables } from "../projects/tables.ts";
import { digestOf, newSecret } from "./secrets.ts";
import { accessTables } from "./tables.ts";

const PREFIX = "tw_";

type KeyRow = ReturnType<typeof accessTables>["apiKeys"]["$inferSelect"];

export interface PresentedKey {
  id: string;
  name: string;
  scope: Scope;
  project: string;
  revokedAt: Date | null;
}

function shown({ id, name, scope, createdBy, createdAt, revokedAt }: KeyRow): Key {
  const times = { createdAt: createdAt.toISOString(), revokedAt: revokedAt?.toISOString() ?? null };
  return { id, name, scope, createdBy, ...times };
}

export async function createKey(
  tx: Tx,
  projectId: number,
  { scope, name = scope }: NewKey,
): Promise<CreatedKey> {
  const id = PREFIX + newShortId();
  const key = `${id}_${newSecret()}`;
  const made = { createdBy: currentActor().label, createdAt: new Date() };
  const rows = await tx
    .insert(accessTables(tx).apiKeys)
    .values({ id, hash: digestOf(key), projectId, name, scope, ...made })
    .returning();
  await audit(tx, projectId, "key.create", id, { name, scope });
  return { ...shown(only(rows)), key };
}

export async function listKeys(db: Reader, projectId: number): Promise<Key[]> {
  const { apiKeys } = accessTables(db);
  const rows = db.select().from(apiKeys).where(eq(apiKeys.projectId, projectId));
  return (await rows.orderBy(desc(apiKeys.createdAt), apiKeys.id)).map(shown);
}

/** Takes a key's id, or the key itself. With no project, it is found in any. */
export async function revokeKey(tx: Tx, projectId: number | undefined, given: string): Promise<Key> {
  const { apiKeys } = accessTables(tx);
  const id = given.split("_", 2).join("_");
  const isIt = and(
    eq(apiKeys.id, id),
    projectId === undefined ? undefined : eq(apiKeys.projectId, projectId),
  );
  const [key] = await tx.select().from(apiKeys).where(isIt);
  if (!key) throw new UserError(`There is no key "${id}".`, "not_found");
  if (key.revokedAt) return shown(key);
  await audit(tx, key.projectId, "key.revoke", id, { name: key.name, scope: key.scope });
  return shown(only(await tx.update(apiKeys).set({ revokedAt: new Date() }).where(isIt).returning()));
}

/** Asks the database each time, so that revoking needs no message between processes. */
export function keyLookup(db: Db): (key: string, despiteFault: boolean) => Promise<PresentedKey | undefined> {
  const { apiKeys } = accessTables(db);
  const { projects } = projectTables(db);
  const { id, name, scope, revokedAt } = apiKeys;
  const query = db
    .select({ id, name, scope, revokedAt, project: projects.name })
    .from(apiKeys)
    .innerJoin(projects, eq(projects.id, apiKeys.projectId))
    .where(eq(apiKeys.hash, sql.placeholder("hash")))
    .prepare("");
  const lastSeen = new Map<string, PresentedKey>();
  return async (key, despiteFault) => {
    if (!key.startsWith(PREFIX)) return undefined;
    const hash = digestOf(key);
    try {
      const [found] = await query.execute({ hash });
      if (found) lastSeen.set(hash, found);
      else lastSeen.delete(hash);
      return found;
    } catch (error) {
      if (despiteFault && lastSeen.has(hash)) return lastSeen.get(hash);
      throw error;
    }
  };
}
