import { and, desc, eq, inArray, isNotNull, lt, max, type SQL } from "drizzle-orm";
import type { Page, PageQuery } from "../../../shared/api.ts";
import { kindOfApp } from "../../../shared/apps/app.ts";
import type { AppVersionSummary } from "../../../shared/apps/app-editor.ts";
import { summariseRuns, withoutDetail } from "../../analysis/runs/summaries.ts";
import { hasDefinition } from "../../apps/references.ts";
import { appTables } from "../../apps/tables.ts";
import { cursorKey, pageOf } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { runTables } from "../../runs/tables.ts";
import type { StoredApp } from "./apps.ts";

async function latestRuns(db: Reader, projectId: number, versionIds: number[], condition?: SQL) {
  const { runs } = runTables(db);
  const latest = db
    .select({ number: max(runs.number) })
    .from(runs)
    .where(and(inArray(runs.appVersionId, versionIds), condition))
    .groupBy(runs.appVersionId);
  const rows = await db
    .select({ id: runs.id, number: runs.number, versionId: runs.appVersionId, gate: runs.gate })
    .from(runs)
    .where(and(eq(runs.projectId, projectId), inArray(runs.number, latest)));
  return new Map(rows.map((row) => [row.versionId, row]));
}

/** Newest first, each with how it last did. */
export async function listVersions(
  db: Reader,
  { id: appId, projectId }: StoredApp,
  { limit, cursor }: PageQuery,
): Promise<Page<AppVersionSummary>> {
  const { appVersions } = appTables(db);
  const [before] = cursorKey(cursor);
  const rows = await db
    .select()
    .from(appVersions)
    .where(
      and(eq(appVersions.appId, appId), before === undefined ? undefined : lt(appVersions.number, before)),
    )
    .orderBy(desc(appVersions.number))
    .limit(limit + 1);
  const { items, nextCursor } = pageOf(rows, limit, ({ number }) => [number]);
  const ids = items.map(({ id }) => id);
  const last = await latestRuns(db, projectId, ids);
  const gated = await latestRuns(db, projectId, ids, isNotNull(runTables(db).runs.gate));
  const runIds = [...last.values()].map(({ id }) => id);
  const runs = runIds.length > 0 ? await summariseRuns(db, projectId, runIds) : [];
  return {
    nextCursor,
    items: items.map((version) => {
      const run = runs.find(({ id }) => id === last.get(version.id)?.id);
      const judged = gated.get(version.id);
      return {
        number: version.number,
        createdAt: version.createdAt.toISOString(),
        callable: hasDefinition(version) && kindOfApp(version.definition) !== "recorded",
        lastRun: run ? withoutDetail(run) : null,
        gate: judged?.gate
          ? {
              run: { id: judged.id, number: judged.number },
              broken: judged.gate.broken,
              caveat: judged.gate.caveat,
            }
          : null,
      };
    }),
  };
}
