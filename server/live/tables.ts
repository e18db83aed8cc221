import type { CheckDefinition } from "../../shared/checks/check.ts";
import type { JudgeSettings } from "../../shared/checks/judge.ts";
import type { Alert, LiveOutcome, LiveSettings, RunSchedule } from "../../shared/live/live.ts";
import type { CheckVersion } from "../checks/store.ts";
import { CASCADE, defineTables } from "../db/kit.ts";
import { projectColumn } from "../projects/tables.ts";
import type { Watch } from "./alerts/falls.ts";

/** A check, and what it takes to compile it again. */
export interface CheckSource extends Pick<CheckVersion, "definition" | "basis"> {
  mayBeOfSuite: boolean;
  judge?: JudgeSettings;
  runId?: string;
  /** What that run's dataset calls its input and its expected answer. */
  names?: { input?: string; expected?: string };
}

export const liveTables = defineTables((kit) => {
  const liveChecks = kit.table(
    "live_checks",
    {
      id: kit.text().primaryKey(),
      projectId: projectColumn(kit),
      name: kit.text().notNull(),
      version: kit.int().notNull(),
      filter: kit.text().notNull(),
      sample: kit.real().notNull(),
      lookBack: kit.int().notNull(),
      paused: kit.bool().notNull(),
      /** The `seq` of the last log that it has seen. */
      position: kit.int().notNull(),
      createdAt: kit.date().notNull(),
      error: kit.text(),
      /** How many turns in a row have met an error, and when the next is due. */
      errors: kit.int().notNull(),
      retryAt: kit.date(),
      watch: kit.json().$type<Watch>().notNull(),
      source: kit.json().$type<CheckSource>().notNull(),
      /** The check as a promoted case would hold it. Null for one that a case may not hold. */
      forCase: kit.json().$type<CheckDefinition>(),
    },
    (table) => [kit.uniqueIndex("live_checks_name").on(table.projectId, table.name)],
  );

  return {
    liveChecks,

    /** A row for each log that a check has taken. It stops waiting in the transaction that writes its score. */
    liveResults: kit.table(
      "live_results",
      {
        checkId: kit
          .text()
          .notNull()
          .references(() => liveChecks.id, CASCADE),
        logId: kit.text().notNull(),
        logSeq: kit.int().notNull(),
        outcome: kit.text().$type<LiveOutcome>().notNull(),
        takenAt: kit.date().notNull(),
        /** When it is due or, once it has stopped waiting, when that was. */
        at: kit.date().notNull(),
        /** For an error or a skip. */
        reason: kit.text(),
      },
      (table) => [
        kit.primaryKey({ columns: [table.checkId, table.logId] }),
        kit.index("live_results_outcome").on(table.checkId, table.outcome, table.at, table.logSeq),
      ],
    ),

    liveSettings: kit.table("live_settings", {
      projectId: projectColumn(kit).primaryKey(),
      settings: kit.json().$type<LiveSettings>().notNull(),
    }),

    liveSpending: kit.table(
      "live_spending",
      {
        projectId: projectColumn(kit),
        day: kit.text().notNull(),
        calls: kit.int().notNull(),
        cost: kit.real().notNull(),
        unpriced: kit.int().notNull(),
      },
      (table) => [kit.primaryKey({ columns: [table.projectId, table.day] })],
    ),

    schedules: kit.table("schedules", {
      id: kit.text().primaryKey(),
      projectId: projectColumn(kit),
      app: kit.text().notNull(),
      dataset: kit.text().notNull(),
      when: kit.text().notNull(),
      createdAt: kit.date().notNull(),
      nextAt: kit.date().notNull(),
      /** The run that has been started and not yet compared. Neither is a foreign key, as runs may be deleted. */
      runId: kit.text(),
      baseRunId: kit.text(),
      error: kit.text(),
      last: kit.json().$type<RunSchedule["last"]>(),
    }),

    alerts: kit.table(
      "alerts",
      {
        id: kit.text().primaryKey(),
        projectId: projectColumn(kit),
        type: kit.text().$type<Alert["type"]>().notNull(),
        createdAt: kit.date().notNull(),
        delivery: kit.text().$type<Alert["delivery"]>(),
        tries: kit.int().notNull(),
        /** Null once there is nothing more to try. */
        dueAt: kit.date(),
        error: kit.text(),
        text: kit.text().notNull(),
        data: kit.json().$type<Record<string, unknown>>().notNull(),
      },
      (table) => [
        kit.index("alerts_time").on(table.projectId, table.createdAt),
        kit.index("alerts_due").on(table.dueAt),
      ],
    ),
  };
});

type Tables = ReturnType<typeof liveTables>;
export type StoredLiveCheck = Tables["liveChecks"]["$inferSelect"];
export type StoredSchedule = Tables["schedules"]["$inferSelect"];
export type StoredAlert = Tables["alerts"]["$inferSelect"];
