import { UserError } from "../../../shared/errors.ts";
import { clip } from "../../../shared/values.ts";
import { storeKnowledge } from "../../apps/knowledge.ts";
import { compileDraft } from "../../apps/stored/compile.ts";
import { appTables } from "../../apps/tables.ts";
import { ensureAppVersion } from "../../apps/versions.ts";
import { describeProblem } from "../../base/schema-problems.ts";
import { createDataset, findDataset } from "../../datasets/datasets.ts";
import type { StoredDataset } from "../../datasets/tables.ts";
import type { Db, Tx } from "../../db/types.ts";
import type { Operator } from "../../operator/operator.ts";
import { EXPECTATION_CHECK } from "../../suites/aispec/tests.ts";
import { appNamed, getApp, type StoredApp } from "./apps.ts";
import { typedSecretsIn } from "./portable.ts";
import { type AppSuite, editorTables } from "./tables.ts";

/** What is left out stays as it was. */
export async function keepSuite(
  tx: Tx,
  appId: number,
  fields: Pick<AppSuite, "definition" | "appVersionId"> & Partial<AppSuite>,
): Promise<void> {
  const { appSuites } = editorTables(tx);
  const set = { ...fields, savedAt: new Date() };
  await tx
    .insert(appSuites)
    .values({ appId, ...set })
    .onConflictDoUpdate({ target: appSuites.appId, set });
}

export async function ensureApp(tx: Tx, projectId: number, name: string): Promise<StoredApp> {
  await tx
    .insert(appTables(tx).apps)
    .values({ projectId, name, createdAt: new Date() })
    .onConflictDoNothing();
  return getApp(tx, projectId, name);
}

/** Named after the app, unless other cases have that name already. */
async function newDatasetFor(tx: Tx, { projectId, name }: StoredApp): Promise<StoredDataset> {
  for (let number = 0; ; number++) {
    const tried = number === 0 ? name : `${clip(name, 80)} cases${number > 1 ? ` ${number}` : ""}`;
    if (!(await findDataset(tx, projectId, tried))) return createDataset(tx, projectId, tried);
  }
}

/** An app with no version yet, and an empty dataset for its cases. */
export async function createApp(tx: Tx, projectId: number, name: string): Promise<StoredApp> {
  await tx.lock(`apps ${projectId}`);
  if (await appNamed(tx, projectId, name))
    throw new UserError(`An app named "${name}" exists already. Choose another name.`, "conflict");
  const app = await ensureApp(tx, projectId, name);
  await keepSuite(tx, app.id, {
    definition: { model: "" },
    appVersionId: null,
    datasetId: (await newDatasetFor(tx, app)).id,
    suite: { checks: [EXPECTATION_CHECK] },
  });
  return app;
}

/** A definition that an earlier version had becomes that version again. */
export async function saveVersion(
  db: Db,
  operator: Operator,
  { id, projectId, name }: StoredApp,
  { name: _, ...definition }: Record<string, unknown>,
): Promise<void> {
  const secrets = typedSecretsIn(definition);
  if (secrets.length > 0) throw new UserError(secrets.map(describeProblem).join(" "));
  const { app } = await compileDraft(db, operator, projectId, { name, definition });
  await db.tx(async (tx) => {
    const version = await ensureAppVersion(tx, projectId, name, app.definition);
    await storeKnowledge(tx, projectId, app);
    await keepSuite(tx, id, { definition, appVersionId: version.id });
  });
}
