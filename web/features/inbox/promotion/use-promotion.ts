import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Promoted } from "../../../../shared/feedback/promotion.ts";
import { plural } from "../../../../shared/format.ts";
import { type PromotionInput, promoteLogs, reopenLogs, useInboxCounts } from "../../../api/inbox.ts";
import { useProject } from "../../../paths.ts";
import { datasetPath } from "../../datasets/paths.ts";
import { useReviewer } from "../../review/reviewer.tsx";
import type { Deed } from "../use-triage.ts";

export interface PromotionDialogProps {
  logIds: string[];
  /** That of the first log. */
  app: string | null;
  onDone?: (deed: Deed) => void;
  onClose: () => void;
}

/** For a project that has neither run nor promoted anything. */
export const FIRST_DATASET = "production";

function wordsOf({ cases }: Promoted, dataset: string): string {
  const added = cases.filter((one) => one.added).length;
  const attached = cases.length - added;
  if (added === 0)
    return `Attached ${plural(attached, "chat")} to ${attached === 1 ? "a case" : "cases"} in ${dataset}.`;
  const others = attached > 0 ? `, and attached ${plural(attached, "chat")} to identical ones` : "";
  return `Added ${plural(added, "case")} to ${dataset}${others}. Its next run includes ${added === 1 ? "it" : "them"}.`;
}

interface Promotion {
  dataset: string;
  setDataset: (name: string) => void;
  /** Takes a function, so that a fault in what was typed is shown like any other. */
  send: UseMutationResult<Deed, Error, () => PromotionInput & { caseId?: string }>;
}

/** Where logs go, and the write that puts them there. */
export function usePromotion({ app, onDone, onClose }: PromotionDialogProps): Promotion {
  const project = useProject();
  const author = useReviewer();
  const { data: counts } = useInboxCounts(project);
  const usual = counts?.appDatasets.find((one) => one.app === app)?.dataset ?? counts?.dataset;
  const [chosen, setDataset] = useState<string>();
  const dataset = chosen ?? usual ?? FIRST_DATASET;
  const key = { project, dataset: dataset.trim() };

  const send = useMutation({
    async mutationFn(inputOf: () => PromotionInput & { caseId?: string }): Promise<Deed> {
      if (key.dataset === "") throw new Error("Name the dataset.");
      const input = inputOf();
      const promoted = await promoteLogs(key, { ...input, author });
      const [caseId, ...others] = new Set(promoted.cases.map((one) => one.caseId));
      const { logIds } = input;
      return {
        logIds,
        words: wordsOf(promoted, key.dataset),
        link:
          others.length > 0
            ? { to: datasetPath(key), label: "Open the dataset" }
            : { to: datasetPath(key, caseId), label: "Open the case" },
        undo: () => reopenLogs(project, { logIds, dataset: key.dataset, author }),
      };
    },
    onSuccess(deed) {
      onDone?.(deed);
      onClose();
    },
  });
  return { dataset, setDataset, send };
}
