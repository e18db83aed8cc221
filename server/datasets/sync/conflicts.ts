import type { Case } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import { previewOf } from "../../../shared/messages.ts";
import { canonicalJson, clip } from "../../../shared/values.ts";
import type { Reader } from "../../db/types.ts";
import { contentOf, findCase } from "../cases.ts";
import type { StoredDataset } from "../tables.ts";

/** A case that has changed both in the file and in the database. */
export interface Conflict {
  id: string;
  inFile: Case | undefined;
}

const CONFLICTS_SHOWN = 3;

const CHOICES = {
  flag: "--prefer file or --prefer database",
  option: 'the option prefer, as "file" or "database"',
};

/** The fields in which a case differs from the other side's. */
function describeSide(item: Case | undefined, other: Case | undefined): string {
  if (!item) return "removed";
  const fieldsOf = (one: Case): Record<string, unknown> => {
    const { columns, ...fields } = contentOf(one);
    return { ...columns, ...fields };
  };
  const mine = fieldsOf(item);
  const theirs: Record<string, unknown> = other ? fieldsOf(other) : { tags: [], checks: [], turns: [] };
  return Object.keys({ ...mine, ...theirs })
    .map((field) => [field, canonicalJson(mine[field]), canonicalJson(theirs[field])] as const)
    .filter(([, value, otherValue]) => value !== otherValue)
    .map(([field, value]) => `${field}: ${clip(value, 200)}`)
    .join(", ");
}

export async function conflictError(
  db: Reader,
  dataset: StoredDataset,
  fileName: string,
  conflicts: Conflict[],
  choice: keyof typeof CHOICES = "flag",
): Promise<UserError> {
  const lines = [
    `${plural(conflicts.length, "case has", "cases have")} changed both in ${fileName} and in the database.`,
  ];
  for (const { id, inFile } of conflicts.slice(0, CONFLICTS_SHOWN)) {
    const stored = await findCase(db, { datasetId: dataset.id, datasetVersion: dataset.version }, id);
    lines.push(
      `  ${id} (${clip(previewOf((inFile ?? stored)?.input), 60)})`,
      `    file:     ${describeSide(inFile, stored)}`,
      `    database: ${describeSide(stored, inFile)}`,
    );
  }
  lines.push(`Make the two agree, or choose a side with ${CHOICES[choice]}. Nothing was changed.`);
  return new UserError(lines.join("\n"), "conflict");
}
