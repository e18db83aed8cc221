import { and, eq, inArray, sql } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import { only, type Tx } from "../db/types.ts";
import { audit } from "../projects/audit.ts";
import { projectTables } from "../projects/tables.ts";
import { refreshVerdicts } from "../review/reviews.ts";
import { reviewTables } from "../review/tables.ts";
import { accessTables } from "./tables.ts";
import { requireFreeName, type StoredUser, userNamed } from "./users.ts";

/** Where the new name has verdicts already, as from before sign-in, the two reviewers become one. */
async function moveVerdicts(tx: Tx, projectId: number, from: string, to: string): Promise<void> {
  const { reviews, preferences } = reviewTables(tx);
  await tx.lock(`reviews ${projectId}`);
  const moved = await tx
    .update(reviews)
    .set({ reviewer: to })
    .where(and(eq(reviews.projectId, projectId), eq(reviews.reviewer, from)))
    .returning({ logId: reviews.logId, answerKey: reviews.answerKey });
  await refreshVerdicts(tx, projectId, moved);

  const isBy = (name: string) => and(eq(preferences.projectId, projectId), eq(preferences.reviewer, name));
  const pair = sql`${preferences.answerKey} || ' ' || ${preferences.otherKey}`;
  const chosenAgain = tx.select({ pair }).from(preferences).where(isBy(from));
  await tx.delete(preferences).where(and(isBy(to), inArray(pair, chosenAgain)));
  await tx.update(preferences).set({ reviewer: to }).where(isBy(from));
}

async function moveAllVerdicts(tx: Tx, from: string, to: string): Promise<void> {
  const { projects } = projectTables(tx);
  for (const { id } of await tx.select({ id: projects.id }).from(projects).orderBy(projects.id))
    await moveVerdicts(tx, id, from, to);
}

/** For a reviewer who has no account, such as a guest. */
export async function renameReviewer(tx: Tx, from: string, to: string): Promise<void> {
  if (from === to) return;
  await tx.lock("users");
  if ((await userNamed(tx, from))?.name === from)
    throw new UserError(`"${from}" has an account. Rename that instead.`, "conflict");
  await moveAllVerdicts(tx, from, to);
  await audit(tx, null, "reviewer.rename", from, { name: to });
}

/** Reviewers are told apart by name, so their verdicts go with it. */
export async function renameUser(tx: Tx, user: StoredUser, name: string): Promise<StoredUser> {
  if (name === user.name) return user;
  const { users } = accessTables(tx);
  await tx.lock("users");
  await requireFreeName(tx, name, user.email);
  await moveAllVerdicts(tx, user.name, name);
  await audit(tx, null, "user.rename", user.email, { name, was: user.name });
  return only(await tx.update(users).set({ name }).where(eq(users.id, user.id)).returning());
}
