import type { ReactNode } from "react";
import { storyInput } from "../../../../shared/datasets/dataset-story.ts";
import { previewOf } from "../../../../shared/messages.ts";
import { useInputsLike } from "../../../api/cases.ts";
import { useProject } from "../../../paths.ts";
import { Notice } from "../../../ui/states.tsx";
import { useSettled } from "../../../ui/use-settled.ts";
import { useMay } from "../../access/session.tsx";
import type { Draft } from "./draft.ts";

function bare(text: string): string {
  return text.replace(/[\s?]/g, "").toLowerCase();
}

interface TwinNoticeProps {
  dataset: string;
  /** A run of the dataset, whose cases stand in for it where the role may not read datasets. */
  runId?: string;
  draft: Draft;
}

/** It only warns, as two cases may rightly share an input and differ in a column or a file. */
export function TwinNotice({ dataset, runId, draft: { setup, turns } }: TwinNoticeProps): ReactNode {
  const [turn, followUp] = turns;
  const typed = turn && !followUp ? turn.input.text.trim() : "";
  const words = useSettled(typed.slice(0, 100).replace(/[\s?]+$/, ""));
  const { data } = useInputsLike(
    { project: useProject(), dataset },
    words,
    useMay("read") ? undefined : runId,
  );
  const input = bare(previewOf(storyInput(setup, typed)));
  if (!data?.some((other) => bare(other) === input)) return null;
  return <Notice tone="warn">A case in {dataset} has this input already. This would add a second.</Notice>;
}
