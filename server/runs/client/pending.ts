import type { Page, PageQuery } from "../../../shared/api.ts";
import { variablesOf } from "../../../shared/datasets/case.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { ClientCase } from "../../../shared/runs/client-run.ts";
import { attachmentContents } from "../../datasets/attachments/for-runs.ts";
import { listRevisions, readRevisions } from "../../datasets/cases.ts";
import { cursorKey } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { datasetOf } from "../runs.ts";
import type { StoredRun } from "../tables.ts";
import { keyOf, savedResults } from "./results.ts";

/** The run's cases that still lack a result. They are paged by revision, as a dataset's order can change. */
export async function pendingCases(
  db: Reader,
  run: StoredRun,
  { limit, cursor }: PageQuery,
): Promise<Page<ClientCase>> {
  const [after = 0] = cursorKey(cursor);
  const positions = new Map((await listRevisions(db, run)).map((revision, index) => [revision, index + 1]));
  const left = [...positions.keys()].filter((revision) => revision > after).sort((a, b) => a - b);
  const { names } = await datasetOf(db, run);
  const attachments = attachmentContents(db, run.projectId);

  const items: ClientCase[] = [];
  let read = 0;
  let size = 0;
  for await (const batch of readRevisions(db, left.slice(0, limit))) {
    const ids = batch.map((stored) => stored.case.id);
    const done = await savedResults(db, run, ids);
    for (const { revision, case: item } of batch) {
      const repeats = [...Array(run.repeats).keys()].filter(
        (repeat) => !done.has(keyOf({ caseId: item.id, repeat })),
      );
      if (repeats.length === 0) continue;
      const variables = variablesOf(await attachments.withTexts(item), names);
      items.push({ position: positions.get(revision) ?? 0, case: item, variables, repeats });
      size += JSON.stringify(variables).length;
    }
    read += batch.length;
    if (size > LIMITS.logBytes) break;
  }
  return { items, nextCursor: read < left.length ? String(left[read - 1]) : null };
}
