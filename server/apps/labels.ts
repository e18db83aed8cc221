import { and, eq, inArray, max, type SQL } from "drizzle-orm";
import { type Label, type LabelMove, labelNameSchema } from "../../shared/apps/label.ts";
import { UserError } from "../../shared/errors.ts";
import { suggest } from "../base/suggest.ts";
import type { Reader, Tx } from "../db/types.ts";
import { audit } from "../projects/audit.ts";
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

export async function noSuchApp(db: Reader, projectId: number, name: string): Promise<UserError> {
  const { apps } = appTables(db);
  const known = await db.select({ name: apps.name }).from(apps).where(eq(apps.projectId, projectId));
  const hint = suggest(
    name,
    known.map((app) => app.name),
    "There are",
  );
  return new UserError(`There is no app "${name}". ${hint}`.trim(), "not_found");
}

async function versionsOf(db: Reader, projectId: number, name: string) {
  const { apps, appVersions } = appTables(db);
  const [app] = await db
    .select()
    .from(apps)
    .where(and(eq(apps.projectId, projectId), eq(apps.name, name)));
  if (!app) throw await noSuchApp(db, projectId, name);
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
  { rollback = false } = {},
): Promise<Label> {
  const fault = labelNameSchema.safeParse(label).error?.issues[0];
  if (fault) throw new UserError(`"${label}" cannot be a label: ${fault.message}.`);
  await tx.lock(`apps ${projectId}`);
  const versions = await versionsOf(tx, projectId, app);
  const found = versions.find(({ number }) => number === version);
  if (!found) {
    // A log may name any number, so there can be gaps.
    const newest = versions.reduce((most, { number }) => Math.max(most, number), 0);
    const hint = newest > 0 ? `Its newest is v${newest}` : "It has no version yet";
    throw new UserError(`${app} has no v${version}. ${hint}.`, "not_found");
  }
  const { appId, appVersionId } = found;
  const createdAt = new Date();
  await tx.insert(appTables(tx).labelMoves).values({ appId, label, appVersionId, createdAt, rollback });
  await audit(tx, projectId, rollback ? "label.rollback" : "label.set", `${app}@${label}`, { version });
  return { app, label, version, movedAt: createdAt.toISOString() };
}

export async function removeLabel(tx: Tx, projectId: number, app: string, label: string): Promise<void> {
  const found = await findLabel(tx, projectId, app, label);
  if (!found) throw new UserError(`${app} has no label "${label}".`, "not_found");
  const move = { appId: found.appId, label, appVersionId: null, createdAt: new Date() };
  await tx.insert(appTables(tx).labelMoves).values(move);
  await audit(tx, projectId, "label.remove", `${app}@${label}`, { version: found.version });
}

/** Every move of a label, oldest first. */
export async function labelMovesOf(
  db: Reader,
  projectId: number,
  app: string,
  label: string,
): Promise<LabelMove[]> {
  const { apps, appVersions, labelMoves } = appTables(db);
  const rows = await db
    .select({ version: appVersions.number, movedAt: labelMoves.createdAt, rollback: labelMoves.rollback })
    .from(labelMoves)
    .innerJoin(apps, eq(apps.id, labelMoves.appId))
    .leftJoin(appVersions, eq(appVersions.id, labelMoves.appVersionId))
    .where(and(eq(apps.projectId, projectId), eq(apps.name, app), eq(labelMoves.label, label)))
    .orderBy(labelMoves.seq);
  if (rows.length === 0) {
    await versionsOf(db, projectId, app);
    throw new UserError(`${app} has never had a label "${label}".`, "not_found");
  }
  return rows.map((row) => ({ ...row, movedAt: row.movedAt.toISOString(), rollback: row.rollback === true }));
}

/** A rollback undoes the last move that stands, so a second one goes further back, and not to the bad version. */
export function rollbackTarget(moves: LabelMove[]): number | null {
  const standing: number[] = [];
  let isRemoved = false;
  for (const { version, rollback } of moves) {
    if (rollback && !isRemoved) standing.pop();
    if (version !== null && version !== standing.at(-1)) standing.push(version);
    isRemoved = version === null;
  }
  return standing.at(isRemoved ? -1 : -2) ?? null;
}

/** With `from`, a request that is sent twice goes back once. */
export async function rollBackLabel(
  tx: Tx,
  projectId: number,
  { app, label, from }: { app: string; label: string; from?: number },
): Promise<Label & { previous: number | null }> {
  await tx.lock(`apps ${projectId}`);
  const moves = await labelMovesOf(tx, projectId, app, label);
  const previous = moves.at(-1)?.version ?? null;
  if (from !== undefined && from !== previous)
    throw new UserError(`${label} no longer points at ${app} v${from}, so it was left as it is.`, "conflict");
  const version = rollbackTarget(moves);
  if (version === null)
    throw new UserError(`${label} has no version of ${app} before v${previous} to go back to.`, "conflict");
  return { ...(await setLabel(tx, projectId, { app, label, version }, { rollback: true })), previous };
}
