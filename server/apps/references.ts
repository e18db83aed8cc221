import { and, desc, eq } from "drizzle-orm";
import { APP_KINDS } from "../../shared/apps/app.ts";
import { UserError } from "../../shared/errors.ts";
import type { Reader } from "../db/types.ts";
import { findLabel, noSuchApp } from "./labels.ts";
import { appTables, type SentSetting, type SuiteSetting } from "./tables.ts";

export const PRODUCTION = "production";

export interface StoredVersion {
  id: number;
  appId: number;
  /** The app's name. */
  app: string;
  number: number;
  definition: Record<string, unknown>;
  /** Null for a version that came through HTTP, which is held to the operator's lists. */
  setting: SuiteSetting | null;
  sentSetting: SentSetting | null;
  createdAt: Date;
}

/** `tutor@production` as its two parts. An app's own name may hold an @, so the last one divides. */
function splitReference(reference: string): { app: string; at?: string } {
  const [, app = reference, at] = /^(.+)@([^@]+)$/s.exec(reference) ?? [];
  return { app, at };
}

/** The app that `tutor`, `tutor@3` or `tutor@production` names, and what follows its name. */
export async function findApp(db: Reader, projectId: number, reference: string) {
  const { apps } = appTables(db);
  for (const { app, at } of [{ app: reference, at: undefined }, splitReference(reference)]) {
    const [found] = await db
      .select()
      .from(apps)
      .where(and(eq(apps.projectId, projectId), eq(apps.name, app)));
    if (found) return { ...found, at };
  }
  return undefined;
}

/**
 * The version that `tutor@3` or `tutor@production` names. A bare `tutor` is its production version or, without
 * that label, its newest that has a definition. Throws `not_found` where there is none.
 */
export async function findVersion(db: Reader, projectId: number, reference: string): Promise<StoredVersion> {
  const { appVersions } = appTables(db);
  const app = await findApp(db, projectId, reference);
  if (!app) throw await noSuchApp(db, projectId, splitReference(reference).app);
  const { name, at } = app;
  const digits = at?.match(/^v?(\d{1,9})$/)?.[1];
  const number = digits ? Number(digits) : (await findLabel(db, projectId, name, at ?? PRODUCTION))?.version;
  if (at !== undefined && number === undefined)
    throw new UserError(`${name} has no label "${at}".`, "not_found");
  const isWanted = number === undefined ? undefined : eq(appVersions.number, number);
  const versions = await db
    .select()
    .from(appVersions)
    .where(and(eq(appVersions.appId, app.id), isWanted))
    .orderBy(desc(appVersions.number));
  const version = versions.find(hasDefinition) ?? versions[0];
  if (!version)
    throw new UserError(
      digits ? `${name} has no v${number}.` : `Only logs have named ${name}, so it has no version.`,
      "not_found",
    );
  return { ...version, app: name };
}

/** False for a version that logs or an SDK only gave a name to. */
export function hasDefinition({ definition }: Pick<StoredVersion, "definition">): boolean {
  return APP_KINDS.some((kind) => kind in definition);
}
