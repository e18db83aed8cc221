import { and, eq, inArray } from "drizzle-orm";
import type { PageQuery } from "../../../shared/api.ts";
import type { CountedPage, ReviewedAnswer, TagCounts } from "../../../shared/review/queue.ts";
import type { Standing } from "../../../shared/review/review.ts";
import { cursorKey, groupBy } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { standingsOf, verdictOf } from "../../review/standing.ts";
import { runTables } from "../../runs/tables.ts";
import { isAnswerIn } from "./conditions.ts";
import { runIn, type Scope } from "./scope.ts";

type Reviewed = Omit<ReviewedAnswer, "input" | "output">;

/** Identical answers once. People gave each of these verdicts, so there are few enough to read together. */
async function answersWith(db: Reader, scope: Scope, verdicts: Standing["verdict"][]): Promise<Reviewed[]> {
  const { results, runs } = runTables(db);
  const { logId, runId, caseId, answerKey } = results;
  const rows = await db
    .select({ logId, runId, caseId, answerKey })
    .from(results)
    .innerJoin(runs, eq(runs.id, runId))
    .where(and(isAnswerIn(db, scope), inArray(verdictOf(db, scope.projectId, results), verdicts)))
    .orderBy(runs.datasetId, results.position, runs.number, results.repeat);
  const standings = await standingsOf(db, scope.projectId, rows);
  return [...groupBy(rows, (row) => row.answerKey)].flatMap(([key, twins]) => {
    const row = twins.find((twin) => standings.get(twin.logId)?.carried === false) ?? twins[0];
    const review = row && standings.get(row.logId);
    if (!key || !review) return [];
    return { answerKey: key, logId: row.logId, caseId: row.caseId, run: runIn(scope, row.runId).run, review };
  });
}

function tagsOf({ review }: Reviewed): string[] {
  return [...new Set(review.reviews.flatMap(({ tags }) => tags))];
}

/** A disputed answer counts too, as one reviewer has rejected it. */
const REJECTED: Standing["verdict"][] = ["down", "disputed"];

export async function countTags(db: Reader, scope: Scope): Promise<TagCounts> {
  const tagged = (await answersWith(db, scope, REJECTED)).map(tagsOf);
  const tags = [...groupBy(tagged.flat(), (tag) => tag)].map(([tag, uses]) => ({
    tag,
    answers: uses.length,
  }));
  return {
    answers: tagged.length,
    untagged: tagged.filter((own) => own.length === 0).length,
    tags: tags.sort((a, b) => b.answers - a.answers || a.tag.localeCompare(b.tag)),
  };
}

interface ReviewedQuery extends PageQuery {
  filter: "rejected" | "untagged" | "disputed";
  tag?: string;
}

export async function reviewedPage(
  db: Reader,
  scope: Scope,
  { filter, tag, limit, cursor }: ReviewedQuery,
): Promise<CountedPage<ReviewedAnswer>> {
  const all = (await answersWith(db, scope, filter === "disputed" ? ["disputed"] : REJECTED))
    .filter((answer) => filter !== "untagged" || tagsOf(answer).length === 0)
    .filter((answer) => tag === undefined || tagsOf(answer).includes(tag));
  const [start = 0] = cursorKey(cursor);
  const page = all.slice(start, start + limit);

  const { logs } = logTables(db);
  const ids = page.map(({ logId }) => logId);
  const previews = await db
    .select({ logId: logs.id, input: logs.inputPreview, output: logs.outputPreview })
    .from(logs)
    .where(and(eq(logs.projectId, scope.projectId), inArray(logs.id, ids)));
  const previewOf = new Map(previews.map((preview) => [preview.logId, preview]));
  return {
    items: page.map((answer) => ({ input: "", output: "", ...answer, ...previewOf.get(answer.logId) })),
    nextCursor: start + limit < all.length ? String(start + limit) : null,
    total: all.length,
  };
}
