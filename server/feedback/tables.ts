import type { FeedbackSettings } from "../../shared/feedback/feedback.ts";
import type { Verdict } from "../../shared/review/review.ts";
import { defineTables } from "../db/kit.ts";
import { projectColumn } from "../projects/tables.ts";

/** No `logId` here is a foreign key, as feedback and flags may arrive before their log. */
export const feedbackTables = defineTables((kit) => ({
  /** What a user said is never rewritten: a change of mind is another row. */
  feedback: kit.table(
    "feedback",
    {
      seq: kit.serial(),
      projectId: projectColumn(kit),
      id: kit.text().notNull(),
      logId: kit.text().notNull(),
      userId: kit.text(),
      verdict: kit.text().$type<Verdict>().notNull(),
      /** This is the user's last word on the log. Lists and counts take only such rows. */
      latest: kit.bool().notNull(),
      /** Follows the project's list as it is now, so that sorting by it needs no join. */
      powerUser: kit.bool().notNull(),
      createdAt: kit.date().notNull(),
      comment: kit.text(),
      correction: kit.text(),
    },
    (table) => [
      kit.uniqueIndex("feedback_id").on(table.projectId, table.id),
      kit.index("feedback_log").on(table.projectId, table.logId),
      kit.index("feedback_user").on(table.projectId, table.userId),
      kit.index("feedback_time").on(table.projectId, table.createdAt),
    ],
  ),

  flags: kit.table(
    "flags",
    {
      seq: kit.serial(),
      projectId: projectColumn(kit),
      id: kit.text().notNull(),
      logId: kit.text().notNull(),
      createdAt: kit.date().notNull(),
      reason: kit.text(),
    },
    (table) => [
      kit.uniqueIndex("flags_id").on(table.projectId, table.id),
      kit.index("flags_log").on(table.projectId, table.logId),
    ],
  ),

  feedbackSettings: kit.table("feedback_settings", {
    projectId: projectColumn(kit).primaryKey(),
    ask: kit.text().$type<FeedbackSettings["ask"]>().notNull(),
    percentage: kit.real().notNull(),
    /** Signs the project's tokens and nothing else. It never leaves the server. */
    signingKey: kit.text().notNull(),
  }),

  powerUsers: kit.table(
    "power_users",
    { projectId: projectColumn(kit), userId: kit.text().notNull() },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.userId] })],
  ),
}));

export type FeedbackRow = ReturnType<typeof feedbackTables>["feedback"]["$inferSelect"];
