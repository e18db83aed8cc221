import { and, eq, inArray, isNotNull } from "drizzle-orm";
import { UserError } from "../../../shared/errors.ts";
import type { Promoted, PromotionRequest } from "../../../shared/feedback/promotion.ts";
import { plural } from "../../../shared/format.ts";
import { isBlank } from "../../../shared/values.ts";
import { validateCaseChecks } from "../../checks/case-checks.ts";
import { variableNames } from "../../datasets/cases.ts";
import { findDataset, getDataset, lockDataset, relock } from "../../datasets/datasets.ts";
import { addCases, getCase } from "../../datasets/edits.ts";
import { datasetTables, type StoredDataset } from "../../datasets/tables.ts";
import type { Db, Reader, Tx } from "../../db/types.ts";
import { signedName } from "../../projects/actor.ts";
import { keepLogs } from "../../review/kept-logs.ts";
import { inboxTables } from "../inbox/tables.ts";
import { requireLogs } from "../inbox/triage.ts";
import { type Draft, draftsOf } from "./draft.ts";
import { duplicateFinder } from "./duplicates.ts";

/** The case that each of these logs has in the dataset, by log id. An archived one does not count. */
export async function linkedCases(
  db: Reader,
  { id, projectId }: StoredDataset,
  logIds: string[],
): Promise<Map<string, string>> {
  const { promotions } = inboxTables(db);
  const { cases } = datasetTables(db);
  const rows = await db
    .select({ logId: promotions.logId, caseId: promotions.caseId })
    .from(promotions)
    .innerJoin(cases, and(eq(cases.datasetId, id), eq(cases.id, promotions.caseId), isNotNull(cases.hash)))
    .where(
      and(
        eq(promotions.projectId, projectId),
        eq(promotions.datasetId, id),
        inArray(promotions.logId, logIds),
      ),
    );
  return new Map(rows.map(({ logId, caseId }) => [logId, caseId]));
}

async function link(
  tx: Tx,
  { id: datasetId, projectId }: StoredDataset,
  links: { logId: string; caseId: string; attached: boolean }[],
  author: string | undefined,
): Promise<void> {
  const { promotions } = inboxTables(tx);

  const logIds = links.map(({ logId }) => logId);
  const ofDataset = and(eq(promotions.projectId, projectId), eq(promotions.datasetId, datasetId));
  await tx.delete(promotions).where(and(ofDataset, inArray(promotions.logId, logIds)));
  const createdAt = new Date();
  await tx.insertMany(
    promotions,
    links.map((one) => ({ ...one, projectId, datasetId, author: signedName(author), createdAt })),
  );
  await keepLogs(tx, projectId, logIds);
}

function attach(
  db: Db,
  projectId: number,
  name: string,
  caseId: string,
  request: PromotionRequest,
): Promise<Promoted> {
  const { logIds, edits, author } = request;
  if (edits.length > 0)
    throw new UserError("Attaching leaves the case as it is. Give either caseId or edits.");
  return db.tx(async (tx) => {
    await tx.lock(`promotions ${projectId}`);
    const dataset = await relock(tx, await getDataset(tx, projectId, name));
    await requireLogs(tx, projectId, logIds);
    if ((await getCase(tx, dataset, caseId)).archived)
      throw new UserError(`The case "${caseId}" is archived. Restore it first.`, "conflict");
    const linked = await linkedCases(tx, dataset, logIds);
    const fresh = logIds.filter((logId) => linked.get(logId) !== caseId);
    const links = fresh.map((logId) => ({ logId, caseId, attached: true }));
    await link(tx, dataset, links, author);
    const nothing = { added: false, masked: {}, duplicates: [], warnings: [] };
    return { version: dataset.version, cases: logIds.map((logId) => ({ logId, caseId, ...nothing })) };
  });
}

export function asksNothing({ case: { input, turns, columns, attachments } }: Draft): boolean {
  return input === null && turns.length === 0 && !attachments && Object.values(columns).every(isBlank);
}

/** Makes a case of each log, all in one version of the dataset, or none. A log that has its case keeps it. */
export async function promoteLogs(
  db: Db,
  projectId: number,
  name: string,
  request: PromotionRequest,
): Promise<Promoted> {
  if (request.caseId !== undefined) return attach(db, projectId, name, request.caseId, request);
  // Logs are read and masked before the transaction, which keeps other writers waiting.
  const drafts = await draftsOf(
    db,
    projectId,
    (await findDataset(db, projectId, name))?.names ?? {},
    request,
  );
  const empty = drafts.find(asksNothing);
  if (empty)
    throw new UserError(
      `The log "${empty.logId}" has no input to make a case of. Write one, or leave it out.`,
    );

  return db.tx(async (tx) => {
    await tx.lock(`promotions ${projectId}`);
    const dataset = await lockDataset(tx, projectId, name);
    const caseIds = await linkedCases(tx, dataset, request.logIds);
    const fresh = drafts.filter(({ logId }) => !caseIds.has(logId));
    const items = fresh.map((draft) => ({ id: draft.id, ...draft.case }));
    await validateCaseChecks(items, variableNames(dataset));
    const { author, note = `Promoted ${plural(fresh.length, "log")}` } = request;
    const { version, cases } = await addCases(tx, dataset, items, { origin: "promotion", author, note });
    const links = cases.map(({ id, added }, index) => {
      return { logId: (fresh[index] as Draft).logId, caseId: id, attached: !added };
    });
    await link(tx, dataset, links, author);
    for (const { logId, caseId } of links) caseIds.set(logId, caseId);

    const duplicatesOf = await duplicateFinder(
      tx,
      dataset.id,
      drafts.map((draft) => draft.case),
    );
    return {
      version,
      cases: drafts.map(({ logId, case: item, masked, warnings }) => {
        const caseId = caseIds.get(logId) as string;
        const added = links.some((one) => one.logId === logId && !one.attached);
        return { logId, caseId, added, masked, duplicates: duplicatesOf(item, caseId), warnings };
      }),
    };
  });
}
