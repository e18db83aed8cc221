import { versionLabel } from "../../../shared/format.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { shellWord } from "../../../shared/shell-words.ts";

type NamedRun = Pick<Run, "name" | "app" | "version" | "number">;

/** `tutor v3`, unless the run has been given a name. */
export function runTitle(run: NamedRun): string {
  return run.name ?? versionLabel(run);
}

/** `tutor v3, run 7`. */
export function describeRun(run: NamedRun): string {
  return `${runTitle(run)}, run ${run.number}`;
}

const KIND_LABELS = {
  model: "Model",
  http: "HTTP app",
  module: "Module",
  command: "Command",
  recorded: "Recorded answers",
  function: "Function",
};

/** What gave the answers. A replay says so, lest it be taken for a live model. */
export function runSource(run: Run): string {
  const source = run.model ?? KIND_LABELS[run.kind];
  const rescored = run.rescoredFrom && `Re-scoring of run ${run.rescoredFrom.number}`;
  const stage = run.tags.length > 0 && `only ${run.tags.join(", ")}`;
  return [
    rescored,
    run.name !== null && versionLabel(run),
    stage,
    run.replayed ? `${source}, replayed` : source,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function resumeCommand({ suiteFile, replayed, tags, rescoredFrom }: Run): string {
  if (rescoredFrom) return `thumbwheel rescore ${rescoredFrom.id} SUITE`;
  const stage = tags.map((tag) => ` --tag ${shellWord(tag)}`).join("");
  return `thumbwheel run ${shellWord(suiteFile ?? "FILE")}${stage} --resume${replayed ? " --replay" : ""}`;
}
