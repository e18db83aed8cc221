import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import type { CaseContent } from "../../../shared/datasets/case.ts";
import { inputPreviewOf } from "../../../shared/datasets/dataset-changes.ts";
import { turnsOf } from "../../../shared/datasets/dataset-story.ts";
import { contentText, isMessages } from "../../../shared/messages.ts";
import { textOf } from "../../../shared/values.ts";
import { readRevisions } from "../../datasets/cases.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { groupBy } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";

const FILLERS = [" ", "\n", "?"];

function bare(text: string): string {
  return FILLERS.reduce((rest, filler) => rest.replaceAll(filler, ""), text);
}

/** All that the user says, as text or as a chat, whatever its letter case, spaces and question marks. */
export function questionOf(item: CaseContent): string {
  const said = turnsOf(item).flatMap(({ input }) =>
    isMessages(input)
      ? input.filter(({ role }) => role === "user").map(({ content }) => contentText(content))
      : textOf(input ?? item.columns),
  );
  const files = (item.attachments ?? []).map(({ hash }) => hash);
  return [...said.map((text) => bare(text).toLowerCase()), ...files].join("\n");
}

/** Gives the function that names the dataset's cases which ask the same as one of `items`. */
export async function duplicateFinder(
  db: Reader,
  datasetId: number,
  items: CaseContent[],
): Promise<(item: CaseContent, except?: string) => string[]> {
  const { caseRevisions } = datasetTables(db);
  // Previews narrow the search, so that only likely cases are read whole.
  const preview = FILLERS.reduce(
    (rest, filler) => sql`replace(${rest}, ${filler}, '')`,
    sql`lower(${caseRevisions.inputPreview})`,
  );
  const wanted = items.map(
    (item) => sql`lower(${sql.param(bare(inputPreviewOf(item)), caseRevisions.inputPreview)})`,
  );
  const likely = await db
    .select({ seq: caseRevisions.seq })
    .from(caseRevisions)
    .where(
      and(eq(caseRevisions.datasetId, datasetId), isNull(caseRevisions.toVersion), inArray(preview, wanted)),
    )
    .orderBy(caseRevisions.seq);
  const asked: { id: string; question: string }[] = [];
  const revisions = likely.map(({ seq }) => seq);
  for await (const batch of readRevisions(db, revisions))
    asked.push(...batch.map(({ case: item }) => ({ id: item.id, question: questionOf(item) })));
  const byQuestion = groupBy(asked, ({ question }) => question);
  return (item, except) =>
    (byQuestion.get(questionOf(item)) ?? []).map(({ id }) => id).filter((id) => id !== except);
}
