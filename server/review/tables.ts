import type { Standing, Verdict } from "../../shared/review.ts";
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
}));

export type ReviewRow = ReturnType<typeof reviewTables>["reviews"]["$inferSelect"];
