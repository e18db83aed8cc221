import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { CaseContent } from "../../../../shared/datasets/case.ts";
import type { CaseDetail } from "../../../../shared/datasets/dataset.ts";
import { isSame } from "../../../../shared/values.ts";
import { addCase, fetchCase, saveCase } from "../../../api/cases.ts";
import { ApiError } from "../../../api/client.ts";
import { type About, type DatasetKey, refreshed } from "../../../api/datasets.ts";
import { useReviewer } from "../../review/reviewer.tsx";
import { useDatasetKey } from "../paths.ts";
import type { Conflict } from "./conflict.tsx";
import { caseOf, type Draft, draftOf } from "./draft.ts";
import { mergeDrafts } from "./merge.ts";

export interface CaseEditor {
  draft: Draft;
  setDraft: (draft: Draft) => void;
  isChanged: boolean;
  conflict: Conflict | undefined;
  /** Takes the version's note, and gives whether the case was stored. */
  save: UseMutationResult<boolean, Error, string>;
}

/** Gives nothing once it is saved. Where the case has changed since it was `seen`, gives the merged draft. */
export async function saveOrMerge(
  key: DatasetKey,
  seen: CaseDetail,
  draft: Draft,
  about: About,
): Promise<{ draft: Draft; conflict: Conflict } | undefined> {
  try {
    await saveCase(key, seen, caseOf(draft, seen.case), about);
    return undefined;
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
    const theirs = await refreshed(key.project, fetchCase(key, seen.case.id));
    const merged = mergeDrafts(draftOf(seen.case), draft, draftOf(theirs.case));
    return { draft: merged.draft, conflict: { theirs, changes: merged.changes } };
  }
}

/** Edits `stored`, or without it a new case that begins as `start`. Later values of either are ignored. */
export function useCaseEditor(start: CaseContent, stored: CaseDetail | undefined): CaseEditor {
  const key = useDatasetKey();
  const author = useReviewer();
  const [opened] = useState({ start, stored });
  const [draft, setDraft] = useState(() => draftOf(start));
  const [conflict, setConflict] = useState<Conflict>();
  const seen = conflict?.theirs ?? opened.stored;
  const base = seen?.case ?? opened.start;

  async function store(note: string): Promise<boolean> {
    if (!seen) {
      if (await addCase(key, caseOf(draft, base), { author, note })) return true;
      throw new Error("The dataset has this very case already. Change something to add it as another.");
    }
    const merged = await saveOrMerge(key, seen, draft, { author, note });
    if (!merged) return true;
    setDraft(merged.draft);
    setConflict(merged.conflict);
    return false;
  }

  const save = useMutation({ mutationFn: store });
  function edit(next: Draft): void {
    // The error was about what the form held before.
    if (save.isError) save.reset();
    setDraft(next);
  }
  return { draft, setDraft: edit, isChanged: !isSame(draft, draftOf(base)), conflict, save };
}
