import { and, eq } from "drizzle-orm";
import type { NamedCheck } from "../../shared/check.ts";
import { hashOf } from "../base/identity.ts";
import type { Tx } from "../db/types.ts";
import { checkTables } from "./tables.ts";

export interface CheckVersion {
  name: string;
  version: number;
  definition: NamedCheck;
}

/** The version with this definition, which is the check's next one if it has not been seen before. */
export async function ensureCheckVersion(
  tx: Tx,
  projectId: number,
  definition: NamedCheck,
): Promise<CheckVersion> {
  const { checkVersions } = checkTables(tx);
  const { name } = definition;
  const hash = hashOf(definition);
  await tx.lock(`checks ${projectId}`);
  const known = await tx
    .select({ number: checkVersions.number, hash: checkVersions.hash })
    .from(checkVersions)
    .where(and(eq(checkVersions.projectId, projectId), eq(checkVersions.name, name)));
  const version = known.find((other) => other.hash === hash)?.number ?? known.length + 1;
  if (version > known.length) {
    await tx
      .insert(checkVersions)
      .values({ projectId, name, number: version, hash, definition, createdAt: new Date() });
  }
  return { name, version, definition };
}
