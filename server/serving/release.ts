import { and, desc, eq } from "drizzle-orm";
import { labelNameSchema } from "../../shared/apps/label.ts";
import { UserError } from "../../shared/errors.ts";
import { canonicalJson } from "../../shared/values.ts";
import { findLabel, setLabel } from "../apps/labels.ts";
import { hasDefinition } from "../apps/references.ts";
import { appTables, type SuiteSetting } from "../apps/tables.ts";
import { ensureAppVersion, keepSetting, sentPartOf } from "../apps/versions.ts";
import { hashOf } from "../base/identity.ts";
import type { Reader, Tx } from "../db/types.ts";
import { type KnowledgeToSave, saveKnowledge } from "../knowledge/store.ts";
import { audit } from "../projects/audit.ts";
import { ensureProject, findProject } from "../projects/projects.ts";
import { operation, type Place } from "../projects/store.ts";
import { type GateOfSuite, type GateVerdict, gateVerdictOn } from "../runs/suite/gate-outcomes.ts";

export interface ReleasedApp {
  name: string;
  /** As a version stores it. */
  definition: Record<string, unknown>;
  setting: SuiteSetting;
  /** What its files and crawls held. */
  knowledge: KnowledgeToSave[];
  /** Where given, this version must have passed it. */
  gate?: GateOfSuite;
}

/** What `apply` has read from a file. Plain JSON, with no secret. */
export interface Release {
  apps: ReleasedApp[];
  label?: string;
}

export interface AppliedApp {
  app: string;
  version: number;
  /** What is done, or would be. Empty where all is as the file says. `setting` is providers, prices and the like. */
  changes: ("version" | "setting" | "label")[];
  /** The version that the label pointed at or, without one, the app's newest. */
  before: {
    version: number;
    definition: Record<string, unknown>;
    setting: Partial<SuiteSetting> | null;
  } | null;
  /** What the version has, or would have, afterwards. */
  setting: Partial<SuiteSetting>;
  /** Where the label pointed. */
  previous: number | null;
  gate?: GateVerdict;
}

export interface Applied {
  /** False where a gate stood in the way. Nothing was stored then. */
  ok: boolean;
  apps: AppliedApp[];
}

function versionsOf(db: Reader, projectId: number, name: string) {
  const { apps, appVersions } = appTables(db);
  const { id, number, hash, definition, setting, sentSetting } = appVersions;
  return db
    .select({ id, number, hash, definition, setting, sentSetting })
    .from(appVersions)
    .innerJoin(apps, eq(apps.id, appVersions.appId))
    .where(and(eq(apps.projectId, projectId), eq(apps.name, name)))
    .orderBy(desc(number));
}

type PlacedRelease = Release & Omit<Place, "db">;

const NEVER_RUN: GateVerdict = { passed: false, reason: "it has never been run" };

async function planFor(
  db: Reader,
  projectId: number | undefined,
  app: ReleasedApp,
  { label, isOperators }: PlacedRelease,
): Promise<AppliedApp> {
  const versions = projectId ? await versionsOf(db, projectId, app.name) : [];
  const hash = hashOf(app.definition);
  const known = versions.find((version) => version.hash === hash);
  const previous = (projectId && label && (await findLabel(db, projectId, app.name, label))?.version) || null;
  const before = versions.find(({ number }) => number === previous) ?? known ?? versions.find(hasDefinition);
  const setting = isOperators ? app.setting : (known?.setting ?? sentPartOf(app.setting));
  const changes: AppliedApp["changes"] = [];
  if (!known) changes.push("version");
  else if (canonicalJson(known.setting ?? known.sentSetting) !== canonicalJson(setting))
    changes.push("setting");
  if (label && previous !== known?.number) changes.push("label");
  return {
    app: app.name,
    version: known?.number ?? (versions[0]?.number ?? 0) + 1,
    changes,
    before: before
      ? {
          version: before.number,
          definition: before.definition,
          setting: before.setting ?? before.sentSetting,
        }
      : null,
    setting,
    previous,
    gate:
      app.gate && (projectId && known ? await gateVerdictOn(db, projectId, known.id, app.gate) : NEVER_RUN),
  };
}

async function plan(db: Reader, release: PlacedRelease): Promise<Applied> {
  const { project, apps } = release;
  const projectId = (await findProject(db, project))?.id;
  const planned: AppliedApp[] = [];
  for (const app of apps) planned.push(await planFor(db, projectId, app, release));
  return { ok: planned.every(({ gate }) => gate?.passed ?? true), apps: planned };
}

async function store(tx: Tx, release: PlacedRelease): Promise<Applied> {
  const { project, apps, label } = release;
  // A project that is not there has passed no gate, and a refusal must leave nothing behind.
  if (apps.some(({ gate }) => gate) && !(await findProject(tx, project))) return plan(tx, release);
  const { id: projectId } = await ensureProject(tx, project);
  await tx.lock(`apps ${projectId}`);
  const applied = await plan(tx, release);
  if (!applied.ok) return applied;
  for (const [index, { name, definition, setting, knowledge }] of apps.entries()) {
    const { id, number } = await ensureAppVersion(tx, projectId, name, definition);
    await keepSetting(tx, id, setting, release);
    for (const content of knowledge) await saveKnowledge(tx, projectId, content);
    const changes = applied.apps[index]?.changes ?? [];
    if (changes.length > 0)
      await audit(tx, projectId, "app.apply", `${name}@${number}`, { changes: changes.join(", ") });
    if (label && changes.includes("label"))
      await setLabel(tx, projectId, { app: name, label, version: number });
  }
  return applied;
}

function requireSound(release: Release): void {
  const { apps, label } = release;
  const fault = label === undefined ? undefined : labelNameSchema.safeParse(label).error?.issues[0];
  if (fault) throw new UserError(`"${label}" cannot be a label: ${fault.message}.`);
  const twice = apps.find(({ name }, index) => apps.findIndex((other) => other.name === name) < index);
  if (twice) {
    throw new UserError(
      `Two apps are named "${twice.name}", so it is not clear which to release. Remove one, or give it another "name".`,
    );
  }
}

/** What `applyRelease` would do. */
export const planRelease = operation("read", "plan-release", async ({ db, ...place }, release: Release) => {
  requireSound(release);
  return plan(db, { ...release, ...place });
});

/**
 * Stores each app's version and moves its label, for all or for none. Doing it again changes nothing.
 * Only the operator's own command gives a version its file's providers.
 */
export const applyRelease = operation(
  "write",
  "apply-release",
  async ({ db, ...place }, release: Release) => {
    requireSound(release);
    return db.tx((tx) => store(tx, { ...release, ...place }));
  },
);
