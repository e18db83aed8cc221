import { toast } from "sonner";
import type { BulkAction } from "../../../../shared/datasets/dataset.ts";
import { plural } from "../../../../shared/format.ts";
import { type CaseChoice, changeCases } from "../../../api/cases.ts";
import { useReviewer } from "../../review/reviewer.tsx";
import { useDatasetKey } from "../paths.ts";

const DONE = { tag: "Tagged", untag: "Untagged", archive: "Archived", restore: "Restored" };

/** Gives the function that changes some cases as one version, and says what it did. */
export function useBulkAction(): (change: BulkAction & CaseChoice) => Promise<void> {
  const key = useDatasetKey();
  const author = useReviewer();
  return async (change) => {
    const count = await changeCases(key, { ...change, author });
    toast(count === 0 ? "No case needed the change." : `${DONE[change.action]} ${plural(count, "case")}.`);
  };
}
