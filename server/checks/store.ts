import { and, eq } from "drizzle-orm";
import type { NamedCheck } from "../../shared/checks/check.ts";
import { hashOf } from "../base/identity.ts";
import type { Tx } from "../db/types.ts";
import type { CheckBasis } from "./basis.ts";
import { checkTables } from "./tables.ts";

export interface CheckVersion {
  name: string;
  version: number;
  definition: NamedCheck;
  basis?: CheckBasis;
}

/** Equal for checks that are the same version. */
export function hashOfCheck({ definition, basis }: Pick<CheckVersion, "definition" | "basis">): string {
  return hashOf(basis ? [definition, basis] : definition);
}

/** The version with this definition and basis, which is the check's next one if it has not been seen before. */
export async function ensureCheckVersion(
  tx: Tx,
  projectId: number,
  { definition, basis }: Pick<CheckVersion, "definition" | "basis">,
): Promise<CheckVersion> {
  const { checkVersions } = checkTables(tx);
  const { name } = definition;
  const hash = hashOfCheck({ definition, basis });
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
  return { name, version, definition, ...(basis && { basis }) };
}
