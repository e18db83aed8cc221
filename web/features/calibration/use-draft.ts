import { useState } from "react";
import type { JudgedAnswer, JudgeEdit } from "../../../shared/analysis/calibration.ts";
import type { NamedCheck } from "../../../shared/checks/check.ts";

/** Changes to a judge that have not been tried yet. */
export interface Draft {
  /** Absent for a ready judge. */
  wording: string | undefined;
  added: JudgedAnswer[];
  /** Places among the judge's own examples. */
  removed: number[];
  isChanged: boolean;
  edit: JudgeEdit;
  setWording(wording: string): void;
  toggleAdded(answer: JudgedAnswer): void;
  remove(place: number): void;
  reset(): void;
}

export function useDraft(check: NamedCheck): Draft {
  const original = check.judge ?? check.not_judge;
  const [wording, setWording] = useState(original);
  const [added, setAdded] = useState<JudgedAnswer[]>([]);
  const [removed, setRemoved] = useState<number[]>([]);
  return {
    wording,
    added,
    removed,
    setWording,
    isChanged: wording?.trim() !== original?.trim() || added.length + removed.length > 0,
    edit: {
      check: check.name,
      wording,
      addExamples: added.map(({ logId }) => logId),
      removeExamples: removed,
    },
    toggleAdded(answer) {
      const others = added.filter(({ logId }) => logId !== answer.logId);
      setAdded(others.length < added.length ? others : [...added, answer]);
    },
    remove: (place) => setRemoved([...removed, place]),
    reset() {
      setWording(original);
      setAdded([]);
      setRemoved([]);
    },
  };
}
