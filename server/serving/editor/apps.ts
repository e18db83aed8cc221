import { and, desc, eq, gt, isNull, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../../shared/api.ts";
import { kindOfApp } from "../../../shared/apps/app.ts";
import type { AppDetail, AppSummary } from "../../../shared/apps/app-editor.ts";
import type { JudgeSettings } from "../../../shared/checks/judge.ts";
import { UserError } from "../../../shared/errors.ts";
import { listLabels, shownLabel } from "../../apps/labels.ts";
import { hasDefinition } from "../../apps/references.ts";
import { appTables } from "../../apps/tables.ts";
import { judgeBehind } from "../../checks/basis.ts";
import { datasetTables, type StoredDataset } from "../../datasets/tables.ts";
import { cursorKey, pageOf } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { withModelOf } from "../../runs/frozen-models.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import { EXPECTATION_CHECK } from "../../suites/aispec/tests.ts";
import { type AppSuite, editorTables } from "./tables.ts";

export type StoredApp = ReturnType<typeof appTables>["apps"]["$inferSelect"];
type Version = ReturnType<typeof appTables>["appVersions"]["$inferSelect"];

export async function appNamed(db: Reader, projectId: number, name: string): Promise<StoredApp | undefined> {
  const { apps } = appTables(db);
  const isIt = and(eq(apps.projectId, projectId), eq(apps.name, name));
  return (await db.select().from(apps).where(isIt))[0];
}

export async function getApp(db: Reader, projectId: number, name: string): Promise<StoredApp> {
  const app = await appNamed(db, projectId, name);
  if (!app) throw new UserError(`There is no app "${name}".`, "not_found");
  return app;
}

interface Current {
  definition: Record<string, unknown>;
  version: Version | undefined;
  versions: number;
  changedAt: Date;
  saved: AppSuite | undefined;
}

/** What was last saved in the editor, unless a file has brought a newer version since. */
export async function currentOf(db: Reader, app: StoredApp): Promise<Current> {
  const { appVersions } = appTables(db);
  const { appSuites } = editorTables(db);
  const [saved] = await db.select().from(appSuites).where(eq(appSuites.appId, app.id));
  const [newest] = await db
    .select()
    .from(appVersions)
    .where(eq(appVersions.appId, app.id))
    .orderBy(desc(appVersions.number))
    .limit(1);
  const versions = newest?.number ?? 0;
  if (!saved || (newest && newest.createdAt > saved.savedAt && hasDefinition(newest))) {
    const changedAt = newest?.createdAt ?? app.createdAt;
    return { definition: newest?.definition ?? {}, version: newest, versions, changedAt, saved };
  }
  const [version] =
    saved.appVersionId === null
      ? []
      : await db.select().from(appVersions).where(eq(appVersions.id, saved.appVersionId));
  return { definition: saved.definition, version, versions, changedAt: saved.savedAt, saved };
}

interface SuiteOfApp {
  dataset: StoredDataset | undefined;
  suite: Record<string, unknown>;
  checksFrom: string | null;
}

/** Without the model and provider that a suite with no judge of its own takes from the app. */
function judgeAsWritten({ checks, models }: StoredRun, app: Record<string, unknown>): JudgeSettings {
  const { model: _, provider, ...settings } = judgeBehind(checks);
  const model = models?.judge;
  const isOwnProvider = provider !== undefined && (model || provider !== withModelOf(app).provider);
  return { ...(model && { model }), ...(isOwnProvider && { provider }), ...settings };
}

/** An app that a file defines is tested as that file's latest run tested it. */
export async function suiteOfApp(
  db: Reader,
  app: StoredApp,
  saved: AppSuite | undefined,
): Promise<SuiteOfApp> {
  const { appVersions } = appTables(db);
  const { datasets } = datasetTables(db);
  const { runs } = runTables(db);
  const [found] = saved?.suite
    ? []
    : await db
        .select({ run: runs, tested: appVersions.definition })
        .from(runs)
        .innerJoin(appVersions, eq(appVersions.id, runs.appVersionId))
        .where(eq(appVersions.appId, app.id))
        .orderBy(sql`${isNull(runs.suiteFile)}`, desc(runs.number))
        .limit(1);
  const datasetId = saved?.datasetId ?? found?.run.datasetId;
  const [dataset] = datasetId ? await db.select().from(datasets).where(eq(datasets.id, datasetId)) : [];
  if (!found) return { dataset, suite: saved?.suite ?? { checks: [EXPECTATION_CHECK] }, checksFrom: null };
  const { run, tested } = found;
  const judge = judgeAsWritten(run, tested);
  const checks = run.checks.map(({ definition }) => definition);
  return { dataset, suite: { checks, ...(Object.keys(judge).length > 0 && { judge }) }, checksFrom: run.id };
}

function summaryOf(app: StoredApp, current: Current, labels: AppSummary["labels"]): AppSummary {
  const { definition, version, versions, changedAt } = current;
  const kind = kindOfApp(definition);
  return {
    name: app.name,
    kind: kind in definition ? kind : null,
    model: typeof definition.model === "string" ? definition.model || null : null,
    version: version?.number ?? null,
    versions,
    labels: labels.filter((label) => label.app === app.name).map(shownLabel),
    createdAt: app.createdAt.toISOString(),
    changedAt: changedAt.toISOString(),
  };
}

export async function listApps(db: Reader, projectId: number, query: PageQuery): Promise<Page<AppSummary>> {
  const { apps } = appTables(db);
  const [after = 0] = cursorKey(query.cursor);
  const rows = await db
    .select()
    .from(apps)
    .where(and(eq(apps.projectId, projectId), gt(apps.id, after)))
    .orderBy(apps.id)
    .limit(query.limit + 1);
  const { items, nextCursor } = pageOf(rows, query.limit, ({ id }) => [id]);
  const labels = await listLabels(db, projectId);
  const summaries: AppSummary[] = [];
  for (const app of items) summaries.push(summaryOf(app, await currentOf(db, app), labels));
  return { items: summaries, nextCursor };
}

export async function describeApp(db: Reader, app: StoredApp): Promise<AppDetail> {
  const current = await currentOf(db, app);
  const { dataset, ...scoring } = await suiteOfApp(db, app, current.saved);
  return {
    ...summaryOf(app, current, await listLabels(db, app.projectId)),
    definition: current.definition,
    dataset: dataset?.name ?? null,
    inputName: dataset?.names.input ?? null,
    ...scoring,
  };
}
