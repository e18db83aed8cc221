import type { Step } from "../../../../shared/logs/step.ts";

export interface PlacedStep {
  step: Step;
  depth: number;
  /** When it began, after the first step did, and its place on the log's time line from 0 to 1. */
  timing?: { offsetMs: number; from: number; length: number };
}

function timingsOf(steps: Step[]): (step: Step) => PlacedStep["timing"] {
  const timed = steps.filter(({ startedAt }) => startedAt);
  const startOf = ({ startedAt = "" }: Step): number => Date.parse(startedAt);
  const first = timed.reduce((time, step) => Math.min(time, startOf(step)), Number.POSITIVE_INFINITY);
  const span = timed.reduce((ms, step) => Math.max(ms, startOf(step) + (step.latencyMs ?? 0) - first), 0);
  return (step) => {
    if (!step.startedAt || timed.length < 2 || span === 0) return undefined;
    const offsetMs = startOf(step) - first;
    return { offsetMs, from: offsetMs / span, length: (step.latencyMs ?? 0) / span };
  };
}

/** Each step under its parent, in the order in which they began. One with a missing parent, or in a loop, is a root. */
export function placeSteps(given: Step[]): PlacedStep[] {
  const timingOf = timingsOf(given);
  const steps = given.every(({ startedAt }) => startedAt)
    ? given.toSorted((a, b) => Date.parse(a.startedAt ?? "") - Date.parse(b.startedAt ?? ""))
    : given;
  const children = new Map<string | undefined, Step[]>(steps.flatMap(({ id }) => (id ? [[id, []]] : [])));
  const roots: Step[] = [];
  for (const step of steps) (children.get(step.parentId) ?? roots).push(step);

  const placed = new Map<Step, PlacedStep>();
  const waiting = [...roots, ...steps].map((step) => ({ step, depth: 0 })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { step, depth } = next;
    if (placed.has(step)) continue;
    placed.set(step, { step, depth, timing: timingOf(step) });
    for (const child of children.get(step.id)?.toReversed() ?? [])
      waiting.push({ step: child, depth: depth + 1 });
  }
  return [...placed.values()];
}
