import { eq } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import { listLabels } from "../apps/labels.ts";
import { hasDefinition, PRODUCTION, type StoredVersion } from "../apps/references.ts";
import { type CompiledApp, compileStored } from "../apps/stored/compile.ts";
import { codeIn } from "../apps/stored/suite-code.ts";
import { appTables } from "../apps/tables.ts";
import { hashOf } from "../base/identity.ts";
import { groupBy } from "../db/queries.ts";
import type { Db, Reader } from "../db/types.ts";
import type { Operator } from "../operator/operator.ts";

const APPS_KEPT = 32;
const compiledApps = new WeakMap<Operator, Map<string, CompiledApp>>();

/** Compiles a version once for many requests, as an API's schema takes a while to read. Labels are never kept. */
export async function servedApp(
  db: Db,
  operator: Operator,
  projectId: number,
  version: StoredVersion,
): Promise<CompiledApp> {
  const { id, app, number, definition, setting, sentSetting, createdAt } = version;
  if ("recorded" in definition)
    throw new UserError(`${app} v${number} cannot be served: its answers are a column of its cases.`);
  const kept = compiledApps.get(operator) ?? new Map<string, CompiledApp>();
  compiledApps.set(operator, kept);
  const key = hashOf([projectId, id, createdAt.getTime(), setting ?? sentSetting]);
  const compiled = kept.get(key) ?? (await compileStored(db, operator, projectId, version, { served: true }));
  kept.delete(key);
  // Code is on disk, where it can change, so it is compared with its version each time.
  if (!codeIn(definition)) kept.set(key, compiled);
  for (const oldest of kept.keys()) if (kept.size > APPS_KEPT) kept.delete(oldest);
  return compiled;
}

export interface ServedName {
  /** `tutor` or `tutor@production`. */
  name: string;
  version: number;
  createdAt: Date;
}

/** Each app that has something to call, under its own name and under each of its labels. */
export async function servedNames(db: Reader, projectId: number): Promise<ServedName[]> {
  const { apps, appVersions } = appTables(db);
  const { number, definition, createdAt } = appVersions;
  const versions = await db
    .select({ app: apps.name, number, definition, createdAt })
    .from(appVersions)
    .innerJoin(apps, eq(apps.id, appVersions.appId))
    .where(eq(apps.projectId, projectId))
    .orderBy(apps.name, number);
  const labelsOf = groupBy(await listLabels(db, projectId), ({ app }) => app);
  return [...groupBy(versions.filter(hasDefinition), ({ app }) => app)].flatMap(([app, own]) => {
    const labels = labelsOf.get(app) ?? [];
    const bare = labels.find(({ label }) => label === PRODUCTION)?.version ?? own.at(-1)?.number;
    const names = [
      { name: app, version: bare },
      ...labels.map(({ label, version }) => ({ name: `${app}@${label}`, version })),
    ];
    return names.flatMap(({ name, version }) => {
      const found = own.find((one) => one.number === version && !("recorded" in one.definition));
      return found ? { name, version: found.number, createdAt: found.createdAt } : [];
    });
  });
}
