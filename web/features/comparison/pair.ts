import type { RunDetail } from "../../../shared/runs/run.ts";

export type RunPair = [base: RunDetail, next: RunDetail];

/** The two that `ids` names or, where it names none or one has left the grid, the last two. */
export function pairAmong<Run extends { id: string }>(runs: Run[], ids: string[]): [Run, Run] | undefined {
  const named = [...new Set(ids)].flatMap((id) => runs.find((run) => run.id === id) ?? []);
  const [base, next] = named.length === 2 ? named : runs.slice(-2);
  return base && next && [base, next];
}
