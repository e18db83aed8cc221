import { and, eq, max, notExists } from "drizzle-orm";
import { hashOf } from "../base/identity.ts";
import { only, type Tx } from "../db/types.ts";
import { appTables, type SentSetting, type SuiteSetting } from "./tables.ts";

export interface AppVersion {
  id: number;
  number: number;
}

/**
 * The version with this definition, which is the app's next one if it has not been seen before.
 * A new one is held to the operator's lists until `keepSetting` says otherwise.
 */
export async function ensureAppVersion(
  tx: Tx,
  projectId: number,
  name: string,
  definition: Record<string, unknown>,
): Promise<AppVersion> {
  const { apps, appVersions } = appTables(tx);
  const createdAt = new Date();
  await tx.lock(`apps ${projectId}`);
  await tx.insert(apps).values({ projectId, name, createdAt }).onConflictDoNothing();
  const app = only(
    await tx
      .select()
      .from(apps)
      .where(and(eq(apps.projectId, projectId), eq(apps.name, name))),
  );

  const hash = hashOf(definition);
  const fields = { id: appVersions.id, number: appVersions.number };
  const isOfApp = eq(appVersions.appId, app.id);
  const [known] = await tx
    .select(fields)
    .from(appVersions)
    .where(and(isOfApp, eq(appVersions.hash, hash)));
  if (known) return known;
  const { last } = only(
    await tx
      .select({ last: max(appVersions.number) })
      .from(appVersions)
      .where(isOfApp),
  );
  const next = { appId: app.id, number: (last ?? 0) + 1, hash, definition, createdAt };
  return only(await tx.insert(appVersions).values(next).returning(fields));
}

export function sentPartOf({ prices, inputName, timeout, retries }: SuiteSetting): SentSetting {
  return { prices, inputName, timeout, retries };
}

/**
 * Keeps what a suite gave this version. Only the operator's own file makes it trusted, and brings its providers.
 * With `unlessReleased`, a version that has had a label stays as it is, so that a test run cannot move production.
 */
export async function keepSetting(
  tx: Tx,
  id: number,
  setting: SuiteSetting,
  { isOperators, unlessReleased = false }: { isOperators: boolean; unlessReleased?: boolean },
): Promise<void> {
  const { appVersions, labelMoves } = appTables(tx);
  const moves = tx.select({ seq: labelMoves.seq }).from(labelMoves).where(eq(labelMoves.appVersionId, id));
  await tx
    .update(appVersions)
    .set(isOperators ? { setting } : { sentSetting: sentPartOf(setting) })
    .where(and(eq(appVersions.id, id), unlessReleased ? notExists(moves) : undefined));
}
