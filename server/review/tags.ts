import { and, desc, eq, isNotNull, or } from "drizzle-orm";
import { groupBy } from "../db/queries.ts";
import type { Reader } from "../db/types.ts";
import { reviewTables } from "./tables.ts";

const RECENT_REVIEWS = 2000;

/** The failure tags of recent reviews, the most used first, so that a team keeps to the same words. */
export async function tagsInUse(db: Reader, projectId: number): Promise<string[]> {
  const { reviews } = reviewTables(db);
  const rows = await db
    .select({ id: reviews.id, tags: reviews.tags, retracts: reviews.retracts })
    .from(reviews)
    .where(and(eq(reviews.projectId, projectId), or(isNotNull(reviews.tags), isNotNull(reviews.retracts))))
    .orderBy(desc(reviews.seq))
    .limit(RECENT_REVIEWS);
  const retracted = new Set(rows.map(({ retracts }) => retracts));
  const used = rows.flatMap(({ id, tags }) => (retracted.has(id) ? [] : (tags ?? [])));
  return [...groupBy(used, (tag) => tag)]
    .sort(([a, some], [b, others]) => others.length - some.length || a.localeCompare(b))
    .map(([tag]) => tag);
}
