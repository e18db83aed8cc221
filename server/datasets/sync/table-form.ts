import { and, eq, isNull } from "drizzle-orm";
import type { CaseContent } from "../../../shared/datasets/case.ts";
import type { Reader } from "../../db/types.ts";
import { isTable } from "../reading/row-file.ts";
import { datasetTables, type StoredDataset } from "../tables.ts";

/** One case as the suite's file holds it. */
async function caseOfFile(db: Reader, datasetId: number): Promise<CaseContent | undefined> {
  const { cases, caseRevisions } = datasetTables(db);
  const isCurrent = and(eq(caseRevisions.datasetId, datasetId), isNull(caseRevisions.toVersion));
  const [found] = await db
    .select({ content: caseRevisions.content })
    .from(cases)
    .innerJoin(caseRevisions, and(isCurrent, eq(caseRevisions.caseId, cases.id)))
    .where(and(eq(cases.datasetId, datasetId), eq(cases.hash, cases.syncedHash)))
    .orderBy(cases.position)
    .limit(1);
  return found?.content;
}

function asCell(value: unknown): unknown {
  return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
}

/**
 * Every row of a table has a text in each column. Where the suite's file is one, this gives a new or edited case
 * that form at once. Otherwise `pull` would change the case, and so make a version and cost the case its reviews.
 */
export async function tableForm(
  db: Reader,
  { id, sourceFile }: StoredDataset,
): Promise<<Item extends CaseContent>(item: Item) => Item> {
  const sample = sourceFile && isTable(sourceFile) ? await caseOfFile(db, id) : undefined;
  if (!sample) return (item) => item;
  const names = Object.keys(sample.columns).filter((name) => typeof sample.columns[name] === "string");
  return (item) => {
    const given = new Map(Object.entries(item.columns));
    const cells = Object.fromEntries(names.map((name) => [name, asCell(given.get(name) ?? "")]));
    const like = (field: "input" | "expected"): unknown =>
      asCell(sample[field]) === sample[field] ? asCell(item[field]) : item[field];
    return {
      ...item,
      input: like("input"),
      expected: like("expected"),
      columns: { ...item.columns, ...cells },
    };
  };
}
