import { and, eq, inArray, max, type SQL } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import { type Label, labelNameSchema } from "../../shared/label.ts";
import { suggest } from "../base/suggest.ts";
import type { Reader, Tx } from "../db/types.ts";
import { appTables } from "./tables.ts";

export interface StoredLabel extends Label {
  appId: number;
  appVersionId: number;
}

async function labelsWhere(db: Reader, projectId: number, condition?: SQL): Promise<StoredLabel[]> {
  const { apps, appVersions, labelMoves } = appTables(db);
  const newest = db
    .select({ seq: max(labelMoves.seq) })
    .from(labelMoves)
    .groupBy(labelMoves.appId, labelMoves.label);
  const rows = await db
    .select({
      app: apps.name,
      label: labelMoves.label,
      version: appVersions.number,
      movedAt: labelMoves.createdAt,
      appId: apps.id,
      appVersionId: appVersions.id,
    })
    .from(labelMoves)
    .innerJoin(apps, eq(apps.id, labelMoves.appId))
    .innerJoin(appVersions, eq(appVersions.id, labelMoves.appVersionId))
    .where(and(eq(apps.projectId, projectId), inArray(labelMoves.seq, newest), condition))
    .orderBy(apps.name, labelMoves.label);
  return rows.map((row) => ({ ...row, movedAt: row.movedAt.toISOString() }));
}

export function listLabels(db: Reader, projectId: number): Promise<StoredLabel[]> {
  return labelsWhere(db, projectId);
}

export async function findLabel(
  db: Reader,
  projectId: number,
  app: string,
  label: string,
): Promise<StoredLabel | undefined> {
  const { apps, labelMoves } = appTables(db);
  return (await labelsWhere(db, projectId, and(eq(apps.name, app), eq(labelMoves.label, label))))[0];
}

export function shownLabel({ app, label, version, movedAt }: Label): Label {
  return { app, label, version, movedAt };
}

async function versionsOf(db: Reader, projectId: number, name: string) {
  const { apps, appVersions } = appTables(db);
  const all = await db.select().from(apps).where(eq(apps.projectId, projectId));
  const app = all.find((other) => other.name === name);
  if (!app) {
    const names = all.map((other) => other.name);
    throw new UserError(
      `There is no app "${name}". ${suggest(name, names, "There are")}`.trim(),
      "not_found",
    );
  }
  return db
    .select({ appId: appVersions.appId, appVersionId: appVersions.id, number: appVersions.number })
    .from(appVersions)
    .where(eq(appVersions.appId, app.id));
}

/** Setting a label to where it points already is a move too: a gate then takes that version's newest run. */
export async function setLabel(
  tx: Tx,
  projectId: number,
  { app, label, version }: Omit<Label, "movedAt">,
): Promise<Label> {
  const fault = labelNameSchema.safeParse(label).error?.issues[0];
  if (fault) throw new UserError(`"${label}" cannot be a label: ${fault.message}.`);
  const versions = await versionsOf(tx, projectId, app);
  const found = versions.find(({ number }) => number === version);
  if (!found)
    throw new UserError(`${app} has no v${version}. Its newest is v${versions.length}.`, "not_found");
  const { appId, appVersionId } = found;
  const createdAt = new Date();
  await tx.insert(appTables(tx).labelMoves).values({ appId, label, appVersionId, createdAt });
  return { app, label, version, movedAt: createdAt.toISOString() };
}

export async function removeLabel(tx: Tx, projectId: number, app: string, label: string): Promise<void> {
  const found = await findLabel(tx, projectId, app, label);
  if (!found) throw new UserError(`${app} has no label "${label}".`, "not_found");
  const move = { appId: found.appId, label, appVersionId: null, createdAt: new Date() };
  await tx.insert(appTables(tx).labelMoves).values(move);
}
