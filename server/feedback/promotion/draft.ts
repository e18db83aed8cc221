import { and, desc, eq, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import {
  type Attachment,
  attachmentHashSchema,
  attachmentNameSchema,
  attachmentsField,
} from "../../../shared/datasets/attachment.ts";
import type { CaseContent, ColumnNames } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import type { PromotionDraft, PromotionPreview } from "../../../shared/feedback/promotion.ts";
import { plural } from "../../../shared/format.ts";
import { isBlank, isRecord, textOf } from "../../../shared/values.ts";
import { storedTypes } from "../../datasets/attachments/store.ts";
import { contentOf } from "../../datasets/cases.ts";
import type { Reader } from "../../db/types.ts";
import { getLog, type StoredLog } from "../../logs/logs.ts";
import { Masker } from "../../logs/masking/masker.ts";
import { belongsTo } from "../../logs/search/matches.ts";
import { logTables } from "../../logs/tables.ts";
import { complaintCheck } from "../../review/complaint-check.ts";
import { type Reception, receptionsOf } from "../inbox/reports.ts";
import { answerOf, contextIn, type Exchange, holdsHistory, inputBefore } from "./conversation.ts";

/** The case that a log would become. */
export type Draft = Pick<PromotionPreview, "logId" | "case" | "masked" | "warnings"> & { id?: string };

const MOST_TURNS = 200;

/** Each is a call of the judge in every run. */
const MOST_COMPLAINTS = 3;

const CASE_FIELD = /^(id|input|expected|tags|checks|turns|attachments)$/i;

async function earlierTurns(db: Reader, projectId: number, log: StoredLog): Promise<Exchange[]> {
  if (log.conversationId === null || holdsHistory(log.input)) return [];
  const { logs } = logTables(db);
  const ofProject = eq(logs.projectId, projectId);
  const [own] = await db
    .select({ seq: logs.seq, appId: logs.appId })
    .from(logs)
    .where(and(ofProject, eq(logs.id, log.id)));
  const time = sql.param(new Date(log.createdAt), logs.createdAt);
  const turns = await db
    .select({ input: logs.input, output: logs.output })
    .from(logs)
    .where(
      and(
        belongsTo(db, projectId, "conversationId", [log.conversationId]),
        own?.appId ? eq(logs.appId, own.appId) : isNull(logs.appId),
        isNull(logs.error),
        sql`(${logs.createdAt}, ${logs.seq}) < (${time}, ${own?.seq})`,
      ),
    )
    .orderBy(desc(logs.createdAt), desc(logs.seq))
    .limit(MOST_TURNS);
  return turns.reverse().map((turn) => ({ ...turn, steps: [] }));
}

const referenceSchema = z.object({
  name: attachmentNameSchema,
  hash: attachmentHashSchema,
  selected: z.boolean().default(true),
});

async function attachmentsOf(db: Reader, projectId: number, listed: unknown) {
  const given = [listed ?? []].flat();
  const references = given.flatMap((entry) => referenceSchema.safeParse(entry).data ?? []);
  const types = await storedTypes(
    db,
    projectId,
    references.map(({ hash }) => hash),
  );
  const attachments = references.flatMap(({ name, hash, selected }): Attachment[] => {
    const type = types.get(hash);
    return type ? [{ name, hash, type, selected }] : [];
  });
  const lost = given.length - attachments.length;
  const warnings = [
    lost > 0 &&
      `The log names ${plural(lost, "attachment")} that this project does not hold, so the case lacks them.`,
    attachments.length > 0 && "Attachments are not masked.",
  ];
  return { attachments, warnings };
}

/** The input and the other columns, where a variable that is named like the dataset's input column is the input. */
function givenIn(input: unknown, variables: Record<string, unknown>, names: ColumnNames) {
  const isNamed = (field: keyof ColumnNames, name: string): boolean =>
    name.trim().toLowerCase() === names[field]?.trim().toLowerCase();
  const isWrapped = isRecord(input) && Object.keys(input).some((name) => isNamed("input", name));
  const all = Object.entries({ ...(isWrapped && input), ...variables });
  const named = all.find(([name]) => isNamed("input", name))?.[1];
  const columns = all
    .map(([name, value]) => [name.trim(), value] as const)
    .filter(
      ([name]) => name && !CASE_FIELD.test(name) && !isNamed("input", name) && !isNamed("expected", name),
    );
  return { input: Array.isArray(input) ? input : (named ?? input), columns: Object.fromEntries(columns) };
}

function isSameAnswer(one: unknown, other: unknown): boolean {
  const plain = (value: unknown): string => textOf(value).trim().replace(/\s+/g, " ");
  return plain(one) === plain(other);
}

function expectedOf({ reports, approved }: Reception, answer: unknown): unknown {
  if (approved) return typeof answer === "string" ? answer.trim() || null : answer;
  const corrections = reports.map(({ correction }) => correction?.trim());
  return corrections.find((correction) => correction && !isSameAnswer(correction, answer)) ?? null;
}

async function draftOf(
  db: Reader,
  projectId: number,
  log: StoredLog,
  reception: Reception,
  names: ColumnNames,
): Promise<Draft> {
  const masker = new Masker();
  const earlier = await earlierTurns(db, projectId, log);
  // Masked first, as a field's name may tell what it holds, and tools' results are about to become text.
  const steps = log.steps.map((step) =>
    step.kind === "tool" || step.kind === "retrieval"
      ? {
          ...step,
          input: step.kind === "tool" && masker.value(step.input ?? {}),
          output: masker.value(step.output),
        }
      : step,
  );
  const given = givenIn(inputBefore({ ...log, steps }, earlier), log.variables, names);
  const context = contextIn(steps);
  const hasOwn = Object.keys(given.columns).some((name) => name.toLowerCase() === "context");
  const input = masker.value(given.input);
  const columns = masker.value({
    ...given.columns,
    ...(context && { [hasOwn ? "retrieved" : "context"]: context }),
  }) as CaseContent["columns"];

  const wanted = expectedOf(reception, answerOf(log));
  const expected = masker.value(wanted);
  const ofPeople = reception.reports.filter(({ source }) => source !== "check");
  const comments = [...new Set(ofPeople.flatMap(({ comment }) => comment?.trim() || []))];
  const checks = [
    ...comments.slice(0, MOST_COMPLAINTS).map((comment) => complaintCheck(masker.text(comment))),
    ...reception.failed.flatMap(({ forCase }) => forCase ?? []),
  ];
  const { attachments, ...attached } = await attachmentsOf(db, projectId, log.variables.attachments);
  const warnings = [
    earlier.length === MOST_TURNS && `The case has only the last ${MOST_TURNS} turns before the question.`,
    textOf(expected) !== textOf(wanted) &&
      "The expected answer is partly masked, so no answer will equal it.",
    wanted === null &&
      reception.reports.some(({ correction }) => !isBlank(correction)) &&
      "The correction only repeats the bad answer, so the case has no expected answer.",
    comments.length > MOST_COMPLAINTS &&
      `Only ${MOST_COMPLAINTS} of the ${comments.length} comments became checks.`,
    ...reception.failed.map(
      ({ name, forCase }) =>
        !forCase &&
        `A case cannot hold the check "${name}", as it is code or reads a file. Ask whoever runs the tests to add it there.`,
    ),
    ...attached.warnings,
  ];
  return {
    logId: log.id,
    case: {
      input: isBlank(input) ? null : input,
      expected,
      columns,
      tags: [],
      checks,
      turns: [],
      ...attachmentsField(attachments),
    },
    masked: masker.counts,
    warnings: warnings.filter((warning) => warning !== false),
  };
}

/** The case for each log: its edit where it has one, and otherwise the one made from the log and its reports. */
export async function draftsOf(
  db: Reader,
  projectId: number,
  names: ColumnNames,
  { logIds, edits }: PromotionDraft,
): Promise<Draft[]> {
  const stray = edits.find(({ logId }) => !logIds.includes(logId));
  if (stray)
    throw new UserError(`There is an edit for the log "${stray.logId}", which logIds does not name.`);
  const receptionOf = await receptionsOf(db, projectId, logIds);
  const drafts: Draft[] = [];
  for (const logId of logIds) {
    const log = await getLog(db, projectId, logId);
    const reception = receptionOf(logId);
    const edited = edits.find((edit) => edit.logId === logId)?.case;
    if (!edited) {
      drafts.push(await draftOf(db, projectId, log, reception, names));
      continue;
    }
    const accepted = [edited.turns.at(-1)?.expected ?? edited.expected].flat().filter((one) => !isBlank(one));
    if (reception.reports.length > 0 && accepted.some((one) => isSameAnswer(one, answerOf(log))))
      throw new UserError("The expected answer is the one that was reported. Correct it, or leave it blank.");
    drafts.push({ logId, id: edited.id, case: contentOf(edited), masked: {}, warnings: [] });
  }
  return drafts;
}
