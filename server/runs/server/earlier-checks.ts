import { and, desc, eq, sql } from "drizzle-orm";
import type { JudgeSettings } from "../../../shared/checks/judge.ts";
import { UserError } from "../../../shared/errors.ts";
import type { ServerRun } from "../../../shared/runs/server-run.ts";
import { appTables } from "../../apps/tables.ts";
import { judgeBehind } from "../../checks/basis.ts";
import type { StoredDataset } from "../../datasets/tables.ts";
import type { Reader } from "../../db/types.ts";
import { getRun } from "../runs.ts";
import { runTables, type StoredRun } from "../tables.ts";
import type { WantedCheck } from "./checks.ts";
import { isCheckOfRequest, settingsOf } from "./settings.ts";

export interface EarlierChecks {
  run: StoredRun;
  checks: WantedCheck[];
  judge: JudgeSettings | undefined;
}

/** One that `--tag` narrowed may lack some of its suite's checks, so it comes last. */
async function latestRun(db: Reader, dataset: StoredDataset, appId: number): Promise<StoredRun | undefined> {
  const { runs } = runTables(db);
  const { appVersions } = appTables(db);
  const recent = await db
    .select({ run: runs, appId: appVersions.appId })
    .from(runs)
    .innerJoin(appVersions, eq(appVersions.id, runs.appVersionId))
    .where(and(eq(runs.projectId, dataset.projectId), eq(runs.datasetId, dataset.id)))
    .orderBy(desc(sql`${appVersions.appId} = ${appId}`), desc(runs.number))
    .limit(100);
  return (recent.find((one) => one.appId === recent[0]?.appId && !one.run.settings.tags) ?? recent[0])?.run;
}

/** The checks of the run that a request names or implies, each with the judge that it had unless another is given. */
export async function earlierChecks(
  db: Reader,
  dataset: StoredDataset,
  appId: number,
  { checksFrom, judge }: ServerRun,
): Promise<EarlierChecks | undefined> {
  const run =
    checksFrom === undefined
      ? await latestRun(db, dataset, appId)
      : await getRun(db, dataset.projectId, String(checksFrom));
  if (!run) return undefined;
  const ofSdk = run.checks.find(({ definition }) => "function" in definition);
  if (ofSdk) {
    throw new UserError(
      `The check "${ofSdk.name}" of run ${run.number} is a function in an SDK's process, so the server cannot apply it. Give "checks".`,
    );
  }
  return {
    run,
    checks: run.checks.map(({ name, definition, basis }) => ({
      definition,
      basis: judge ? undefined : basis,
      mayBeOfSuite: !isCheckOfRequest(run, name),
    })),
    judge: settingsOf(run).judge ?? judgeOfSuite(run),
  };
}

function judgeOfSuite({ checks, models }: StoredRun): JudgeSettings | undefined {
  const judge = judgeBehind(checks);
  const model = judge.model ?? (models?.judge?.includes("${") ? undefined : models?.judge);
  return model ? { ...judge, model } : undefined;
}
