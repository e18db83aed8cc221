import { and, desc, eq } from "drizzle-orm";
import { appTables } from "../../apps/tables.ts";
import { ensureAppVersion } from "../../apps/versions.ts";
import { hashOf } from "../../base/identity.ts";
import { only, type Tx } from "../../db/types.ts";

export interface Origin {
  appId: number | null;
  appVersionId: number | null;
}

/** Longer digits are a date or a build, and would make the app's later numbers as long. */
const VERSION_NUMBER = /^[1-9]\d{0,3}$/;

async function ensureApp(tx: Tx, projectId: number, name: string): Promise<number> {
  const { apps } = appTables(tx);
  const isIt = and(eq(apps.projectId, projectId), eq(apps.name, name));
  const [known] = await tx.select({ id: apps.id }).from(apps).where(isIt);
  if (known) return known.id;
  await tx.lock(`apps ${projectId}`);
  await tx.insert(apps).values({ projectId, name, createdAt: new Date() }).onConflictDoNothing();
  return only(await tx.select({ id: apps.id }).from(apps).where(isIt)).id;
}

async function numberedVersion(tx: Tx, projectId: number, appId: number, number: number): Promise<number> {
  const { appVersions } = appTables(tx);
  const isIt = and(eq(appVersions.appId, appId), eq(appVersions.number, number));
  const [known] = await tx.select({ id: appVersions.id }).from(appVersions).where(isIt);
  if (known) return known.id;
  await tx.lock(`apps ${projectId}`);
  const unseen = { appId, number, hash: hashOf(number), definition: {}, createdAt: new Date() };
  await tx.insert(appVersions).values(unseen).onConflictDoNothing();
  return only(await tx.select({ id: appVersions.id }).from(appVersions).where(isIt)).id;
}

/** The newest version that bears this text, which may come from a suite's `version` or from `--app-version`. */
async function namedVersion(tx: Tx, appId: number, name: string): Promise<number | undefined> {
  const { appVersions } = appTables(tx);
  const versions = await tx
    .select({ id: appVersions.id, definition: appVersions.definition })
    .from(appVersions)
    .where(eq(appVersions.appId, appId))
    .orderBy(desc(appVersions.number));
  return versions.find(({ definition }) => definition.version === name)?.id;
}

/** The app and version that a log names. Those that are new are made. */
export async function ensureOrigin(
  tx: Tx,
  projectId: number,
  { app, version }: { app?: string; version?: string },
): Promise<Origin> {
  if (app === undefined && version === undefined) return { appId: null, appVersionId: null };
  const name = app ?? "default";
  const appId = await ensureApp(tx, projectId, name);
  if (version === undefined) return { appId, appVersionId: null };
  const appVersionId = VERSION_NUMBER.test(version)
    ? await numberedVersion(tx, projectId, appId, Number(version))
    : ((await namedVersion(tx, appId, version)) ??
      (await ensureAppVersion(tx, projectId, name, { version })).id);
  return { appId, appVersionId };
}
