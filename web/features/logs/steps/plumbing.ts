import type { Step } from "../../../../shared/logs/step.ts";

/** Fewer than this do not crowd out the rest. */
const FEWEST_TO_HIDE = 4;

function isPlumbing({ kind, input, output, usage }: Step): boolean {
  return kind === "other" && input === undefined && output === undefined && !usage;
}

/**
 * The steps that tell what the app did, each under the nearest of them that it ran within. A trace has many
 * others, such as HTTP calls and queues. Those that failed stay.
 */
export function withoutPlumbing(steps: Step[]): Step[] {
  const hidden = new Set(steps.filter((step) => isPlumbing(step) && step.error === undefined));
  if (hidden.size < FEWEST_TO_HIDE || steps.every(isPlumbing)) return steps;
  const parents = new Map([...hidden].flatMap(({ id, parentId }) => (id ? [[id, parentId]] : [])));
  function shownAround(id: string | undefined): string | undefined {
    const passed = new Set<string>();
    let at = id;
    for (; at && parents.has(at) && !passed.has(at); at = parents.get(at)) passed.add(at);
    return at;
  }
  return steps
    .filter((step) => !hidden.has(step))
    .map((step) => ({ ...step, parentId: shownAround(step.parentId) }));
}
