import { plural } from "../../../shared/format.ts";
import { type Erasure, type ErasurePreview, endUserSchema } from "../../../shared/projects/upkeep.ts";
import { eraseEndUser, previewUserErasure } from "../../upkeep/erasure/operations.ts";
import { checked } from "../common/checked.ts";
import { print, printJson, sayWarning } from "../common/terminal.ts";
import { withProject } from "../storage/lookup.ts";

export interface EraseFlags {
  project?: string;
  dryRun?: boolean;
  deferWipe?: boolean;
  json?: boolean;
}

function describe(result: Erasure | ErasurePreview): string[] {
  const { logs, feedback, reviews, attachments, cases } = result;
  const what =
    `${plural(logs, "log")}, ${plural(feedback, "piece")} of feedback, ` +
    `${plural(reviews, "review")} and ${plural(attachments, "attachment")}`;
  return [
    "id" in result
      ? `Erased ${what}. The audit trail has this as erasure ${result.id}.`
      : `This would erase ${what}.`,
    ...(logs + feedback === 0 ? ["Nothing in this project has that user id. Its letter case counts."] : []),
    ...(cases.length > 0
      ? [`${plural(cases.length, "case")} made from them ${cases.length > 1 ? "are" : "is"} not erased:`]
      : []),
    ...cases.map(
      ({ dataset, caseId, archived }) => `  ${dataset}  ${caseId}${archived ? "  (archived)" : ""}`,
    ),
  ];
}

export async function erase(user: string, { project, dryRun, deferWipe, json }: EraseFlags): Promise<void> {
  const { userId } = checked("The user's id", endUserSchema, { userId: user });
  const result = await withProject<Erasure | ErasurePreview>(project, (store) =>
    dryRun ? store.call(previewUserErasure, { userId }) : store.call(eraseEndUser, { userId, deferWipe }),
  );
  for (const warning of "id" in result ? result.warnings : []) sayWarning(warning);
  if (json) printJson({ dryRun: dryRun ?? false, ...result });
  else print(describe(result).join("\n"));
}
