import { and, eq, inArray } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import type { Preference } from "../../shared/review/preference.ts";
import type { Db } from "../db/types.ts";
import { logTables } from "../logs/tables.ts";
import { reviewTables } from "./tables.ts";

const LEANS = { left: 1, right: -1, tie: 0 };

/** Replaces the reviewer's choice between two answers. */
export function setPreference(
  db: Db,
  projectId: number,
  { left, right, choice, reviewer }: Preference,
): Promise<void> {
  return db.tx(async (tx) => {
    await tx.lock(`reviews ${projectId}`);
    const { logs } = logTables(tx);
    const { preferences } = reviewTables(tx);
    const found = await tx
      .select({ id: logs.id, answerKey: logs.answerKey })
      .from(logs)
      .where(and(eq(logs.projectId, projectId), inArray(logs.id, [left, right])));
    const keyOf = (id: string): string => {
      const log = found.find((other) => other.id === id);
      if (!log) throw new UserError(`There is no log "${id}" in this project.`, "not_found");
      if (!log.answerKey) throw new UserError(`The log "${id}" has no answer to choose.`);
      return log.answerKey;
    };
    const keys = [keyOf(left), keyOf(right)] as const;
    if (keys[0] === keys[1])
      throw new UserError("These two answers are identical, so neither can be preferred.");

    await tx
      .delete(preferences)
      .where(
        and(
          eq(preferences.projectId, projectId),
          inArray(preferences.answerKey, keys),
          inArray(preferences.otherKey, keys),
          eq(preferences.reviewer, reviewer),
        ),
      );
    if (choice === null) return;
    const common = { projectId, reviewer, createdAt: new Date() };
    await tx.insertMany(preferences, [
      { ...common, answerKey: keys[0], otherKey: keys[1], lean: LEANS[choice] },
      { ...common, answerKey: keys[1], otherKey: keys[0], lean: 0 - LEANS[choice] },
    ]);
  });
}
