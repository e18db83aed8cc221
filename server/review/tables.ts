import type { Picked, Standing, Verdict } from "../../shared/review/review.ts";
import { defineTables } from "../db/kit.ts";
import { projectColumn } from "../projects/tables.ts";

export const reviewTables = defineTables((kit) => ({
  /** Append-only. A row either gives a verdict, or retracts the review that it names. */
  reviews: kit.table(
    "reviews",
    {
      seq: kit.serial(),
      projectId: projectColumn(kit),
      id: kit.text().notNull(),
      logId: kit.text().notNull(),
      /** Null where the log has no answer, so that the review is never carried over. */
      answerKey: kit.text(),
      runNumber: kit.int(),
      reviewer: kit.text().notNull(),
      verdict: kit.text().$type<Verdict>(),
      retracts: kit.text(),
      createdAt: kit.date().notNull(),
      comment: kit.text(),
      correction: kit.text(),
      /** Why the answer was reviewed. Null on a retraction. */
      picked: kit.text().$type<Picked>(),
      tags: kit.json().$type<string[]>(),
    },
    (table) => [
      kit.uniqueIndex("reviews_id").on(table.projectId, table.id),
      kit.index("reviews_log").on(table.projectId, table.logId),
      kit.index("reviews_answer").on(table.projectId, table.answerKey),
    ],
  ),

  /** Derived from `reviews`, so that totals and filters are a join. It is rewritten with every review. */
  verdicts: kit.table(
    "verdicts",
    {
      projectId: projectColumn(kit),
      /** Whether `subject` is a log's id or an answer's key. */
      about: kit.text().$type<"log" | "answer">().notNull(),
      subject: kit.text().notNull(),
      verdict: kit.text().$type<Standing["verdict"]>().notNull(),
    },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.about, table.subject] })],
  ),

  /** A reviewer's blind choice between two answers. Keyed like a review, so it follows them into later runs. */
  preferences: kit.table(
    "preferences",
    {
      projectId: projectColumn(kit),
      /** Each choice is stored from both sides, so that a pair is found whichever run comes first. */
      answerKey: kit.text().notNull(),
      otherKey: kit.text().notNull(),
      reviewer: kit.text().notNull(),
      /** 1: this answer was preferred. -1: the other. 0: a tie. */
      lean: kit.int().notNull(),
      createdAt: kit.date().notNull(),
    },
    (table) => [
      kit.primaryKey({ columns: [table.projectId, table.answerKey, table.otherKey, table.reviewer] }),
    ],
  ),
}));

export type ReviewRow = ReturnType<typeof reviewTables>["reviews"]["$inferSelect"];
