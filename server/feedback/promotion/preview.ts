import type { PromotionDraft, PromotionPreview } from "../../../shared/feedback/promotion.ts";
import { validateCaseChecks } from "../../checks/case-checks.ts";
import { variableNames } from "../../datasets/cases.ts";
import { findDataset } from "../../datasets/datasets.ts";
import type { Reader } from "../../db/types.ts";
import { draftsOf } from "./draft.ts";
import { duplicateFinder, questionOf } from "./duplicates.ts";
import { asksNothing, linkedCases } from "./promote.ts";
import { rehearser } from "./rehearsal.ts";

/** What promoting these logs would store, and what a run would do with it. The dataset need not exist. */
export async function previewPromotion(
  db: Reader,
  projectId: number,
  name: string,
  request: PromotionDraft,
): Promise<PromotionPreview[]> {
  const dataset = await findDataset(db, projectId, name);
  const drafts = await draftsOf(db, projectId, dataset?.names ?? {}, request);
  const items = drafts.map((draft) => draft.case);
  await validateCaseChecks(items, variableNames(dataset ?? { names: {}, columns: [] }));
  const linked = dataset && (await linkedCases(db, dataset, request.logIds));
  const duplicatesOf = dataset && (await duplicateFinder(db, dataset.id, items));
  const rehearse = await rehearser(db, dataset);

  const firstToAsk = new Map<string, string>();
  const previews: PromotionPreview[] = [];
  for (const draft of drafts) {
    const { logId, case: item, masked } = draft;
    const caseId = linked?.get(logId);
    const question = questionOf(item);
    const repeatsLog = firstToAsk.get(question) ?? null;
    firstToAsk.set(question, repeatsLog ?? logId);
    const { apps, warnings } = asksNothing(draft)
      ? { apps: [], warnings: ["The log has no input. Write the question."] }
      : await rehearse(item);
    previews.push({
      logId,
      case: item,
      caseId: caseId ?? null,
      masked,
      duplicates: duplicatesOf?.(item, caseId) ?? [],
      repeatsLog,
      apps,
      warnings: [...warnings, ...draft.warnings],
    });
  }
  return previews;
}
