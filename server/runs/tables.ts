import type { KnowledgeSeen } from "../../shared/apps/knowledge.ts";
import type { ResultStatus, Run } from "../../shared/runs/run.ts";
import { appTables } from "../apps/tables.ts";
import type { CheckVersion } from "../checks/store.ts";
import { datasetTables } from "../datasets/tables.ts";
import { CASCADE, defineTables } from "../db/kit.ts";
import { projectColumn } from "../projects/tables.ts";
import type { FrozenModels } from "./frozen-models.ts";

/** How `thumbwheel run` held a run to its suite's gate. */
export interface GateOutcome {
  /** What each broken rule said. Empty: the gate held. */
  broken: string[];
  /** Why a pass says less than the suite asks for, such as `--tag`. */
  caveat?: string;
  /** A hash of the suite's checks, judge and gate at the time. */
  basis: string;
}

export const runTables = defineTables((kit) => {
  const runs = kit.table(
    "runs",
    {
      id: kit.text().primaryKey(),
      projectId: projectColumn(kit),
      number: kit.int().notNull(),
      name: kit.text(),
      batchId: kit.text().notNull(),
      appVersionId: kit
        .int()
        .notNull()
        .references(() => appTables(kit).appVersions.id, CASCADE),
      datasetId: kit
        .int()
        .notNull()
        .references(() => datasetTables(kit).datasets.id, CASCADE),
      datasetVersion: kit.int().notNull(),
      /** The run covers the cases with any of these tags. Null: all of them. */
      tags: kit.json().$type<string[]>(),
      repeats: kit.int().notNull(),
      total: kit.int().notNull(),
      status: kit.text().$type<Run["status"]>().notNull(),
      stopReason: kit.text(),
      /** The process that may add results. Resuming takes this over. */
      runner: kit.text().notNull(),
      heartbeatAt: kit.date().notNull(),
      replayed: kit.bool().notNull(),
      suiteFile: kit.text(),
      commit: kit.text(),
      createdAt: kit.date().notNull(),
      finishedAt: kit.date(),
      /** The run whose answers these are. Not a foreign key, as that run may be deleted. */
      rescoredFrom: kit.json().$type<{ id: string; number: number }>(),
      models: kit.json().$type<FrozenModels>(),
      /** Null until the run has been held to its gate, and for a run that had no suite. */
      gate: kit.json().$type<GateOutcome>(),
      /** What the app searched. A crawl changes without a new version. */
      knowledge: kit.json().$type<KnowledgeSeen[]>(),
      checks: kit.json().$type<CheckVersion[]>().notNull(),
      settings: kit.json().$type<Record<string, unknown> & { tags?: string[]; apps?: string[] }>().notNull(),
    },
    (table) => [kit.uniqueIndex("runs_number").on(table.projectId, table.number)],
  );

  /** Narrow on purpose. It repeats a few fields of the log, so that totals and filters never read a log. */
  const results = kit.table(
    "results",
    {
      runId: kit
        .text()
        .notNull()
        .references(() => runs.id, CASCADE),
      caseId: kit.text().notNull(),
      repeat: kit.int().notNull(),
      position: kit.int().notNull(),
      revision: kit.int().notNull(),
      logId: kit.text().notNull(),
      status: kit.text().$type<ResultStatus>().notNull(),
      answerKey: kit.text(),
      outputHash: kit.text(),
      cached: kit.bool().notNull(),
      inputTokens: kit.int(),
      outputTokens: kit.int(),
      cost: kit.real(),
      /** Of the checks' model calls: 0 where they made none, and null where a price is unknown. */
      judgeCost: kit.real(),
      judgeTokens: kit.int(),
      latencyMs: kit.real(),
      reason: kit.text(),
    },
    (table) => [
      kit.primaryKey({ columns: [table.runId, table.caseId, table.repeat] }),
      kit.index("results_order").on(table.runId, table.position),
    ],
  );

  return { runs, results };
});

type Tables = ReturnType<typeof runTables>;
export type StoredRun = Tables["runs"]["$inferSelect"];
export type StoredResult = Tables["results"]["$inferSelect"];
