import type { Step } from "../../../shared/logs/step.ts";
import { groupBy } from "../../db/queries.ts";

/** Questions about the nesting of a trace's steps. Each takes linear time, and ends even where parents form a loop. */
export class StepTree {
  readonly #byId: Map<string | undefined, Step>;
  readonly #children: Map<string | undefined, Step[]>;

  constructor(steps: Step[]) {
    this.#byId = new Map(steps.map((step) => [step.id, step]));
    this.#children = groupBy(steps, ({ parentId }) => parentId);
  }

  /** The steps within which any of these ran, going up no further than a step at which `stops` holds. */
  around(inner: Step[], stops: (step: Step) => boolean = () => false): Set<Step> {
    const found = new Set<Step>();
    for (const start of inner) {
      let step = this.#byId.get(start.parentId);
      while (step && step !== start && !found.has(step) && !stops(step)) {
        found.add(step);
        step = this.#byId.get(step.parentId);
      }
    }
    return found;
  }

  /** The steps that ran within any of these. */
  within(outer: Step[]): Set<Step> {
    const found = new Set(outer.flatMap(({ id }) => this.#children.get(id) ?? []));
    for (const { id } of found) for (const child of this.#children.get(id) ?? []) found.add(child);
    return found;
  }

  outermost(steps: Step[]): Step[] {
    const inner = this.within(steps);
    return steps.filter((step) => !inner.has(step));
  }
}
