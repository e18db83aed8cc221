import { and, desc, eq, inArray, isNull } from "drizzle-orm";
import type { InboxItem } from "../../shared/feedback/inbox.ts";
import type { InboxTheme } from "../../shared/live/theme.ts";
import { hashOf } from "../base/identity.ts";
import { SharedWork } from "../base/shared-work.ts";
import { datasetTables } from "../datasets/tables.ts";
import type { Reader } from "../db/types.ts";
import { inboxTables } from "../feedback/inbox/tables.ts";
import { resembledThemes } from "./grouping/resemblance.ts";

const MOST_CASES = 5000;

type Coverage = NonNullable<InboxTheme["coverage"]>;
type CaseName = NonNullable<Coverage["example"]>;

const keyOf = ({ dataset, caseId }: CaseName): string => `${dataset}/${caseId}`;
const resemblances = new SharedWork<CaseName[][]>(8);

/** For each theme, those of the project's newest cases that resemble it. */
async function similarCases(db: Reader, projectId: number, themes: InboxItem[][]): Promise<CaseName[][]> {
  const { datasets, caseRevisions } = datasetTables(db);
  const isInUse = and(eq(datasets.projectId, projectId), isNull(datasets.archivedAt));
  const versions = await db
    .select({ id: datasets.id, name: datasets.name, version: datasets.version })
    .from(datasets)
    .where(isInUse)
    .orderBy(datasets.id);
  if (versions.length === 0) return [];
  const questions = themes.map((items) => items.map(({ input }) => input));
  return resemblances.get(hashOf([versions, questions]), async () => {
    const cases = await db
      .select({ dataset: datasets.name, caseId: caseRevisions.caseId, input: caseRevisions.inputPreview })
      .from(caseRevisions)
      .innerJoin(datasets, eq(datasets.id, caseRevisions.datasetId))
      .where(and(isInUse, isNull(caseRevisions.toVersion)))
      .orderBy(desc(caseRevisions.seq))
      .limit(MOST_CASES);
    const resembled = await resembledThemes(
      questions,
      cases.map(({ input }) => input),
    );
    return themes.map((_, theme) => cases.filter((_, index) => resembled[index] === theme));
  });
}

/** `promoted` are the logs that have been promoted. A case that was archived since covers nothing. */
export async function coverageOf(
  db: Reader,
  projectId: number,
  themes: InboxItem[][],
  { promoted, withSimilar }: { promoted: string[]; withSimilar: boolean },
): Promise<Coverage[]> {
  const { datasets, caseRevisions } = datasetTables(db);
  const { promotions } = inboxTables(db);
  const isItsCase = and(
    eq(caseRevisions.datasetId, promotions.datasetId),
    eq(caseRevisions.caseId, promotions.caseId),
    isNull(caseRevisions.toVersion),
  );
  const links = await db
    .select({ logId: promotions.logId, dataset: datasets.name, caseId: promotions.caseId })
    .from(promotions)
    .innerJoin(datasets, eq(datasets.id, promotions.datasetId))
    .innerJoin(caseRevisions, isItsCase)
    .where(
      and(
        eq(promotions.projectId, projectId),
        inArray(promotions.logId, promoted),
        isNull(datasets.archivedAt),
      ),
    )
    .orderBy(promotions.seq);
  const alike = withSimilar ? await similarCases(db, projectId, themes) : [];

  return themes.map((items, index) => {
    const logIds = new Set(items.map(({ logId }) => logId));
    const linked = links.filter(({ logId }) => logIds.has(logId));
    const own = new Set(linked.map(keyOf));
    const similar = (alike[index] ?? []).filter((one) => !own.has(keyOf(one)));
    const first = linked[0] ?? similar[0];
    const example = first ? { dataset: first.dataset, caseId: first.caseId } : null;
    return { promoted: own.size, similar: similar.length, example };
  });
}
