import { randomBytes } from "node:crypto";
import { and, eq, inArray, not, notInArray } from "drizzle-orm";
import type { FeedbackSettings } from "../../shared/feedback/feedback.ts";
import { hashOf } from "../base/identity.ts";
import type { Db, Reader, Tx } from "../db/types.ts";
import { feedbackTables } from "./tables.ts";

const DEFAULTS = { ask: "everyone", percentage: 10 } as const;

async function storedSettings(db: Reader, projectId: number) {
  const { feedbackSettings } = feedbackTables(db);
  const [row] = await db.select().from(feedbackSettings).where(eq(feedbackSettings.projectId, projectId));
  return row;
}

export async function getFeedbackSettings(db: Reader, projectId: number): Promise<FeedbackSettings> {
  const { powerUsers } = feedbackTables(db);
  const { ask, percentage } = (await storedSettings(db, projectId)) ?? DEFAULTS;
  const listed = await db.select().from(powerUsers).where(eq(powerUsers.projectId, projectId));
  return { ask, percentage, powerUsers: listed.map(({ userId }) => userId).sort() };
}

/** Undefined until the project has been asked for a token or given settings. */
export async function signingKeyOf(db: Reader, projectId: number): Promise<string | undefined> {
  return (await storedSettings(db, projectId))?.signingKey;
}

/** Gives the project its settings and its signing key on first use, and resolves to the key. */
export async function ensureSettings(tx: Tx, projectId: number): Promise<string> {
  await tx.lock(`feedback ${projectId}`);
  const known = await signingKeyOf(tx, projectId);
  if (known) return known;
  const signingKey = randomBytes(32).toString("hex");
  await tx.insert(feedbackTables(tx).feedbackSettings).values({ projectId, ...DEFAULTS, signingKey });
  return signingKey;
}

async function replacePowerUsers(tx: Tx, projectId: number, userIds: string[]): Promise<void> {
  const { feedback, powerUsers } = feedbackTables(tx);
  const ofProject = eq(powerUsers.projectId, projectId);
  await tx.delete(powerUsers).where(ofProject);
  const rows = userIds.map((userId) => ({ projectId, userId }));
  await tx.insertMany(powerUsers, rows, { skipConflicts: true });

  const listed = tx.select({ userId: powerUsers.userId }).from(powerUsers).where(ofProject);
  const given = eq(feedback.projectId, projectId);
  await tx
    .update(feedback)
    .set({ powerUser: false })
    .where(and(given, feedback.powerUser, notInArray(feedback.userId, listed)));
  await tx
    .update(feedback)
    .set({ powerUser: true })
    .where(and(given, not(feedback.powerUser), inArray(feedback.userId, listed)));
}

export function changeFeedbackSettings(
  db: Db,
  projectId: number,
  change: Partial<FeedbackSettings>,
): Promise<FeedbackSettings> {
  return db.tx(async (tx) => {
    const { feedbackSettings } = feedbackTables(tx);
    await ensureSettings(tx, projectId);
    const { ask, percentage } = { ...(await getFeedbackSettings(tx, projectId)), ...change };
    await tx
      .update(feedbackSettings)
      .set({ ask, percentage })
      .where(eq(feedbackSettings.projectId, projectId));
    if (change.powerUsers) await replacePowerUsers(tx, projectId, change.powerUsers);
    return getFeedbackSettings(tx, projectId);
  });
}

/** From 0 up to 100, and fixed for a user, so that raising the percentage only adds people. */
function placeOf(projectId: number, userId: string): number {
  return (Number.parseInt(hashOf([projectId, userId]).slice(0, 8), 16) / 2 ** 32) * 100;
}

export interface Audience {
  asked: boolean;
  powerUser: boolean;
}

/** Where a user stands with the project's settings. */
export async function audienceOf(db: Reader, projectId: number, userId: string | null): Promise<Audience> {
  const { powerUsers } = feedbackTables(db);
  const { ask, percentage } = (await storedSettings(db, projectId)) ?? DEFAULTS;
  if (userId === null) return { asked: ask === "everyone", powerUser: false };
  const [listed] = await db
    .select()
    .from(powerUsers)
    .where(and(eq(powerUsers.projectId, projectId), eq(powerUsers.userId, userId)));
  const drawn = ask === "percentage" && placeOf(projectId, userId) < percentage;
  return { asked: ask === "everyone" || drawn || listed !== undefined, powerUser: listed !== undefined };
}
