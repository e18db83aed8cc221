import { z } from "zod";
import { sampleSchema } from "../../../shared/analysis/calibration.ts";
import { nameSchema } from "../../../shared/api.ts";
import { attachmentHashSchema } from "../../../shared/datasets/attachment.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { logQuerySchema } from "../../../shared/logs/log-list.ts";
import { endUserSchema } from "../../../shared/projects/upkeep.ts";
import { calibrateCheck } from "../../analysis/calibration/operations.ts";
import { compareTwoRuns } from "../../analysis/comparison/operations.ts";
import { findBaselineRuns } from "../../analysis/gate/baseline.ts";
import { readLogFile } from "../../analysis/logs/export.ts";
import * as analysis from "../../analysis/runs/operations.ts";
import { readResults } from "../../analysis/runs/results.ts";
import * as labels from "../../apps/operations.ts";
import { validated } from "../../base/schema-problems.ts";
import { importSpans } from "../../capture/otel/file.ts";
import { importCheckedCases } from "../../checks/operations.ts";
import { CASES_PER_READ } from "../../datasets/cases.ts";
import * as datasets from "../../datasets/operations.ts";
import { findUnpulled, syncPulled } from "../../datasets/pull/operations.ts";
import { listCases } from "../../datasets/writing/export-dataset.ts";
import { EXPORT_FORMATS } from "../../datasets/writing/write-rows.ts";
import * as knowledge from "../../knowledge/remote-store.ts";
import { importLogBatch } from "../../logs/files/import-logs.ts";
import { acceptLog } from "../../logs/ingest/accept.ts";
import { readReplies, saveReplies } from "../../models/remote-cache.ts";
import { modelReplySchema } from "../../models/types.ts";
import type { Operation, Place } from "../../projects/store.ts";
import { countEndings } from "../../reports/fates.ts";
import * as running from "../../runs/client/operations.ts";
import * as runs from "../../runs/operations.ts";
import { outlineAnswers, startSuiteRescoring } from "../../runs/rescore/operations.ts";
import { listAnswered, readAnswers } from "../../runs/rescore/stored-answers.ts";
import { findUnfinished, takeOverRuns } from "../../runs/suite/resume.ts";
import { startRuns } from "../../runs/suite/start.ts";
import { applyRelease, planRelease } from "../../serving/release.ts";
import { eraseEndUser, previewUserErasure } from "../../upkeep/erasure/operations.ts";
import * as sent from "./schemas.ts";

const { text, texts, whole, ofRun, runner } = sent;

interface Served {
  schema: z.ZodType;
  perform(place: Place, input: unknown): Promise<unknown>;
}

function serve<Input, Output>(
  { kind, name, perform }: Operation<Input, Output>,
  schema: z.ZodType<NoInfer<Input>>,
): [string, Served] {
  return [
    `${kind}s/${name}`,
    { schema, perform: (place, input) => perform(place, validated(schema, input)) },
  ];
}

const few = texts.max(LIMITS.pageSize);
const ofDataset = z.strictObject({ dataset: text, hasFile: z.boolean() });
const ofKey = z.strictObject({ key: text });
const ofLabel = z.strictObject({ app: text, label: text });
const sync = sent.claim.extend({ dataset: text, source: sent.source, prefer: sent.side });

const start = z.strictObject({
  dataset: nameSchema,
  source: sent.source.optional(),
  claim: sent.claim,
  prefer: sent.side,
  names: sent.gateNames,
  apps: z.array(sent.startedApp).min(1),
  settings: sent.settings,
  calls: sent.calls,
  runner,
  replayed: z.boolean(),
  commit: z.string().max(100).nullable(),
  models: sent.models,
});

const release = z.strictObject({
  label: text.optional(),
  apps: z.array(
    z.strictObject({
      name: nameSchema,
      definition: sent.definition,
      setting: sent.frozenProviders.extend({ ...sent.calls.shape, inputName: text.optional() }),
      knowledge: z.array(sent.knowledge),
      gate: z
        .strictObject({
          dataset: text,
          basis: text,
          casesInFile: z.array(z.tuple([z.string(), text])).optional(),
        })
        .optional(),
    }),
  ),
});

const caseImport = z.strictObject({
  dataset: nameSchema,
  path: text,
  source: sent.source,
  // With a source nothing is read, so these only word the notes.
  options: z.object({ name: text, expected: text.optional(), remedies: z.literal("flags") }),
  author: sent.claim.shape.author,
  note: text.optional(),
  dryRun: z.boolean(),
});

const gate = z.strictObject({ broken: z.array(z.string()), caveat: text.optional(), basis: text });

/** Each operation that a command may ask of a server, by the end of its path, with what it may be sent. A field that is not listed is refused, never dropped. */
export const SERVED: ReadonlyMap<string, Served> = new Map([
  serve(datasets.outlineDataset, ofDataset),
  serve(datasets.readCases, z.strictObject({ revisions: z.array(whole).max(CASES_PER_READ) })),
  serve(datasets.readAttachment, z.strictObject({ hash: attachmentHashSchema })),
  serve(datasets.lackingAttachments, z.strictObject({ hashes: z.array(attachmentHashSchema) })),
  serve(listCases, z.strictObject({ dataset: text, version: whole.optional() })),
  serve(importCheckedCases, caseImport),
  serve(findUnpulled, sync),
  serve(syncPulled, sync.extend({ version: whole })),

  serve(readReplies, z.strictObject({ keys: few })),
  serve(
    saveReplies,
    z.strictObject({ replies: z.array(ofKey.extend({ reply: sent.asSent(modelReplySchema) })) }),
  ),
  serve(knowledge.readListing, ofKey),
  serve(knowledge.readDocuments, ofKey),
  serve(knowledge.readCrawl, ofKey),
  serve(knowledge.readDelivery, ofKey),
  serve(knowledge.readVectors, z.strictObject({ keys: texts.max(10_000) })),
  serve(knowledge.keepKnowledge, sent.knowledge),

  serve(runs.findRun, ofRun),
  serve(runs.datasetTags, ofDataset),
  serve(runs.saveGateOutcomes, z.strictObject({ outcomes: z.array(ofRun.extend({ gate })) })),
  serve(startRuns, start),
  serve(findUnfinished, z.strictObject({ path: text, dataset: text })),
  serve(takeOverRuns, z.strictObject({ batchId: text, path: text, runner })),
  serve(running.listPending, ofRun),
  serve(
    running.saveResults,
    z.strictObject({ runner, results: z.array(sent.sentResult).max(LIMITS.pageSize) }),
  ),
  serve(running.beatRuns, z.strictObject({ runner, runs: few })),
  serve(running.endRun, ofRun.extend({ runner, stopReason: z.string().optional() })),
  serve(outlineAnswers, ofRun),
  serve(listAnswered, ofRun),
  serve(readAnswers, ofRun.extend({ caseIds: few })),
  serve(
    startSuiteRescoring,
    start
      .pick({ names: true, settings: true, models: true, replayed: true, runner: true })
      .extend({ run: text, checks: sent.checks }),
  ),

  serve(analysis.readSummaries, z.strictObject({ runs: few })),
  serve(analysis.readSnapshot, ofRun),
  serve(analysis.readOutcomes, ofRun.extend({ by: sent.measure })),
  serve(analysis.hasOwnChecks, ofRun),
  serve(analysis.readFailures, ofRun.extend({ limit: whole.max(LIMITS.pageSize), first: few })),
  serve(analysis.readInputs, ofRun.extend({ caseIds: few })),
  serve(analysis.compareWithVersionBefore, ofRun.extend({ dataset: text, app: text, tags: texts })),
  serve(readResults, ofRun.extend({ first: whole })),
  serve(countEndings, ofRun),
  serve(
    findBaselineRuns,
    z.strictObject({
      source: z.union([ofRun, z.strictObject({ label: text })]),
      dataset: text,
      apps: few,
      tags: texts,
    }),
  ),
  serve(compareTwoRuns, ofRun.extend({ base: text, by: sent.measure.optional() })),
  serve(
    calibrateCheck,
    ofRun.extend({ check: text.optional(), sample: sampleSchema, limit: whole.min(1).max(LIMITS.pageSize) }),
  ),

  serve(planRelease, release),
  serve(applyRelease, release),
  serve(labels.readLabels, z.strictObject({})),
  serve(labels.readLabelMoves, ofLabel),
  serve(labels.moveLabel, ofLabel.extend({ version: whole })),
  serve(labels.moveLabelBack, ofLabel),
  serve(labels.dropLabel, ofLabel),

  serve(
    importLogBatch,
    z.strictObject({
      logs: z.array(z.unknown().transform((log) => acceptLog(log))).max(LIMITS.logsInRequest),
    }),
  ),
  serve(importSpans, z.strictObject({ spans: z.array(sent.span) })),
  serve(readLogFile, logQuerySchema.extend({ format: z.enum(EXPORT_FORMATS) })),
  serve(previewUserErasure, endUserSchema),
  serve(eraseEndUser, z.strictObject({ ...endUserSchema.shape, deferWipe: z.boolean().optional() })),
]);
