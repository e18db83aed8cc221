import { accessTables } from "../server/access/tables.ts";
import { appTables } from "../server/apps/tables.ts";
import { traceTables } from "../server/capture/otel/tables.ts";
import { checkTables } from "../server/checks/tables.ts";
import { attachmentTables } from "../server/datasets/attachments/tables.ts";
import { datasetTables } from "../server/datasets/tables.ts";
import type { Dialect } from "../server/db/kit.ts";
import { inboxTables } from "../server/feedback/inbox/tables.ts";
import { feedbackTables } from "../server/feedback/tables.ts";
import { knowledgeTables } from "../server/knowledge/tables.ts";
import { liveTables } from "../server/live/tables.ts";
import { logTables } from "../server/logs/tables.ts";
import { modelTables } from "../server/models/tables.ts";
import { projectTables } from "../server/projects/tables.ts";
import { reviewTables } from "../server/review/tables.ts";
import { chunkTables } from "../server/runs/server/tables.ts";
import { runTables } from "../server/runs/tables.ts";
import { editorTables } from "../server/serving/editor/tables.ts";
import { upkeepTables } from "../server/upkeep/tables.ts";

const definitions = [
  projectTables,
  modelTables,
  datasetTables,
  attachmentTables,
  knowledgeTables,
  appTables,
  logTables,
  traceTables,
  checkTables,
  runTables,
  chunkTables,
  reviewTables,
  feedbackTables,
  inboxTables,
  editorTables,
  liveTables,
  upkeepTables,
  accessTables,
];

/** Every table, as drizzle-kit wants to find them: as a module's exports. */
export function tablesFor(dialect: Dialect): Record<string, unknown> {
  return Object.assign({}, ...definitions.map((tablesOf) => tablesOf({ dialect })));
}
