import { versionLabel } from "../../../shared/format.ts";
import type { Run } from "../../../shared/run.ts";

export function runTitle(run: Run): string {
  return run.name ?? versionLabel(run);
}

const KIND_LABELS = {
  model: "Model",
  http: "HTTP app",
  module: "Module",
  command: "Command",
  recorded: "Recorded answers",
};

/** What gave the answers. A replay says so, lest it be taken for a live model. */
export function runSource(run: Run): string {
  const source = run.model ?? KIND_LABELS[run.kind];
  const rescored = run.rescoredFrom && `Re-scoring of run ${run.rescoredFrom.number}`;
  return [rescored, run.name !== null && versionLabel(run), run.replayed ? `${source}, replayed` : source]
    .filter(Boolean)
    .join(" · ");
}

export function resumeCommand({ suiteFile, replayed, rescoredFrom }: Run): string {
  if (rescoredFrom) return `thumbwheel rescore ${rescoredFrom.id} SUITE`;
  const file = suiteFile ?? "FILE";
  const quoted = /^[\w./@:+-]+$/.test(file) ? file : `'${file.replaceAll("'", "'\\''")}'`;
  return `thumbwheel run ${quoted} --resume${replayed ? " --replay" : ""}`;
}
