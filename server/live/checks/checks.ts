import { and, eq, gt } from "drizzle-orm";
import { nameSchema } from "../../../shared/api.ts";
import { isJudge, nameChecks } from "../../../shared/checks/check.ts";
import { UserError } from "../../../shared/errors.ts";
import type { LiveCheckChange, NewLiveCheck } from "../../../shared/live/live.ts";
import { selectLogsWithFeedback } from "../../analysis/logs/selection.ts";
import { newShortId } from "../../base/identity.ts";
import { suggest } from "../../base/suggest.ts";
import { ensureCheckVersion } from "../../checks/store.ts";
import { type Db, only, type Reader } from "../../db/types.ts";
import type { JobContext } from "../../jobs/types.ts";
import { noteFields } from "../../logs/fields.ts";
import { selectLogs } from "../../logs/lists/selection.ts";
import { audit } from "../../projects/audit.ts";
import { newWatch } from "../alerts/falls.ts";
import { type CheckSource, liveTables, type StoredLiveCheck } from "../tables.ts";
import { positionBefore } from "./arrivals.ts";
import { compileLive, formForCase, storedChecks } from "./sources.ts";
import { isWaiting } from "./waiting.ts";

const MOST_CHECKS = 50;

export function liveChecksOf(db: Reader, projectId: number): Promise<StoredLiveCheck[]> {
  const { liveChecks } = liveTables(db);
  return db
    .select()
    .from(liveChecks)
    .where(eq(liveChecks.projectId, projectId))
    .orderBy(liveChecks.createdAt);
}

async function getLiveCheck(db: Reader, projectId: number, name: string): Promise<StoredLiveCheck> {
  const { liveChecks } = liveTables(db);
  const [check] = await db
    .select()
    .from(liveChecks)
    .where(and(eq(liveChecks.projectId, projectId), eq(liveChecks.name, name)));
  if (!check) throw new UserError(`There is no live check "${name}".`, "not_found");
  return check;
}

async function requireFilter(db: Db, projectId: number, filter: string): Promise<void> {
  await selectLogsWithFeedback(db, projectId, { filter });
  await selectLogs(db, projectId, { filter }).catch(() => {
    throw new UserError("A filter is asked as a log arrives, so it cannot read feedback or flags.");
  });
}

async function sourceOf(db: Reader, projectId: number, request: NewLiveCheck): Promise<CheckSource> {
  const { stored, check, judge } = request;
  if (check && !stored) {
    if (isJudge(check) && !check.model && !judge?.model)
      throw new UserError('A judge needs a model. Name one in "judge": { "model": … }.');
    const taken = (await liveChecksOf(db, projectId)).map(({ name }) => name);
    return { definition: only(nameChecks([check], taken)), mayBeOfSuite: false, judge };
  }
  if (!stored || check || judge)
    throw new UserError('Give either "stored", which keeps its judge, or "check" with any "judge".');
  const all = await storedChecks(db, projectId);
  const named = all.filter(({ name }) => name === stored.name);
  const found = named.find(({ version }) => version === (stored.version ?? version));
  if (found) return found;
  if (named.length > 0) throw new UserError(`No recent run has v${stored.version} of "${stored.name}".`);
  const hint = suggest(stored.name, [...new Set(all.map(({ name }) => name))], "They have");
  throw new UserError(`No recent run has a check "${stored.name}". ${hint}`.trim());
}

export async function addLiveCheck(
  { db, operator }: Pick<JobContext, "db" | "operator">,
  projectId: number,
  request: NewLiveCheck,
): Promise<StoredLiveCheck> {
  const { filter, sample, lookBack } = request;
  const given = await sourceOf(db, projectId, request);
  const { name } = given.definition;
  const slip = nameSchema.safeParse(name).error?.issues[0]?.message;
  if (slip) throw new UserError(`The check "${name}" cannot run on live traffic: ${slip}.`);
  const source = { ...given, basis: (await compileLive(operator, given)).basis };
  const forCase = await formForCase(operator, source);
  await requireFilter(db, projectId, filter);

  return db.tx(async (tx) => {
    const { version } = await ensureCheckVersion(tx, projectId, source);
    const others = await liveChecksOf(tx, projectId);
    if (others.some((other) => other.name === name))
      throw new UserError(
        `"${name}" already runs on live traffic. Remove it, or use another name.`,
        "conflict",
      );
    if (others.length >= MOST_CHECKS) throw new UserError(`A project can have ${MOST_CHECKS} live checks.`);
    await noteFields(tx, projectId, [{ scores: [{ name }] }]);
    const values = {
      ...{ id: newShortId(), projectId, name, version, filter, sample, lookBack, source, forCase },
      ...{ paused: false, errors: 0, watch: newWatch(), createdAt: new Date() },
      position: await positionBefore(tx, projectId, lookBack),
    };
    return only(await tx.insert(liveTables(tx).liveChecks).values(values).returning());
  });
}

/** Any change also ends a back-off, so that a check whose fault is mended can be tried at once. */
export async function changeLiveCheck(
  db: Db,
  projectId: number,
  name: string,
  change: LiveCheckChange,
): Promise<StoredLiveCheck> {
  if (change.filter) await requireFilter(db, projectId, change.filter);
  return db.tx(async (tx) => {
    const { liveChecks, liveResults } = liveTables(tx);
    const { id, paused, filter } = await getLiveCheck(tx, projectId, name);
    await tx.lock(`live check ${id}`);
    const at = new Date();
    await tx
      .update(liveResults)
      .set({ at })
      .where(and(isWaiting(tx, id), gt(liveResults.at, at)));
    const values = {
      ...change,
      retryAt: null,
      ...(paused && change.paused === false && { position: await positionBefore(tx, projectId, 0) }),
      // Other logs have another rate, and that is no fall.
      ...((change.filter ?? filter) !== filter && { watch: newWatch() }),
    };
    return only(await tx.update(liveChecks).set(values).where(eq(liveChecks.id, id)).returning());
  });
}

/** Its scores stay on their logs, and its failures in the inbox. */
export function removeLiveCheck(db: Db, projectId: number, name: string): Promise<void> {
  return db.tx(async (tx) => {
    const { liveChecks } = liveTables(tx);
    const { id } = await getLiveCheck(tx, projectId, name);
    await tx.lock(`live check ${id}`);
    await tx.delete(liveChecks).where(eq(liveChecks.id, id));
    await audit(tx, projectId, "live-check.delete", name);
  });
}
